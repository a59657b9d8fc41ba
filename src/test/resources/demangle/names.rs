// Uses one of everything that a Rust symbol can hold. See regenerate.sh.
#![crate_type = "lib"]

pub trait Weigh {
    type Unit;
    fn weigh(&self) -> usize { 0 }
}
pub struct Crate<T, const N: usize>(pub [T; N]);
impl<T, const N: usize> Crate<T, N> {
    pub fn open(&self) -> usize { (|| N)() }
}
impl<T> Weigh for &mut [T] {
    type Unit = u8;
    fn weigh(&self) -> usize { 1 }
}
impl Weigh for (u8,) { type Unit = (); }
pub fn größe() {}
pub fn of<T: ?Sized>() {}
pub fn constant<const I: i64, const B: bool, const C: char>() {}

pub fn all(bytes: &mut [u8]) {
    Crate([1i32, 2]).open();
    Weigh::weigh(&bytes);
    (1u8,).weigh();
    of::<for<'a> unsafe extern "C" fn(&'a str, *const f64) -> &'a u128>();
    of::<dyn Weigh<Unit = Crate<char, 3>> + Send>();
    of::<(Crate<u8, 1>, Crate<u8, 1>, *mut [bool; 4])>();
    constant::<-5, true, '\n'>();
}
