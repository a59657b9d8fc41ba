define i32 @a(i32 %x) {
  %y = add i32 %x, 0
  ret i32 %y
}
define i32 @b(i32 %x) {
  %y = mul i32 %x, 2
  ret i32 %y
}
