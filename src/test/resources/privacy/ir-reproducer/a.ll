; ModuleID = '/Users/theodora/a.c'
source_filename = "/Users/theodora/a.c"
@.str = private constant [8 x i8] c"irvalue\00"
@.str.1 = private constant [6 x i8] c"hello\00"
@__const.main.db_password = private constant [9 x i8] c"arrvalue\00"
define i32 @main() {
  %api_secret = alloca ptr
  store ptr @.str, ptr %api_secret
  ret i32 0
}
!1 = !DIFile(filename: "a.c", directory: "/Users/theodora")
