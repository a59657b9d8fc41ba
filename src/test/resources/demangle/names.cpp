// Declares one of everything that a C++ mangling can hold. See regenerate.sh.
namespace std {
template <class T> struct allocator {};
template <class T> struct char_traits {};
template <class C, class T = char_traits<C>, class A = allocator<C>> struct basic_string {
  basic_string() {}
  ~basic_string() {}
  void append(const basic_string &) {}
};
using string = basic_string<char>;
class type_info;
} // namespace std

namespace shop {
template <class... T> struct List {};
template <bool B> struct Flag {};
struct Item {
  int id;
  double price;
  char code[4];
  int weigh(int) const & { return 0; }
  template <class T> operator T *() const { return nullptr; }
  bool operator<(const Item &) const { return true; }
  template <class T> Item &operator<<(T) { return *this; }
  static void *operator new[](decltype(sizeof 0) size) noexcept { return nullptr; }
};
union Either { int number; char letter; };
enum class Colour { Red, Blue };
Item stock;
int shelf[3];
const volatile int *const *pointers;
int (Item::*method)(int) const & = &Item::weigh;
thread_local std::string note;
auto [id, price, code] = stock;

struct Base { virtual Base *copy(); virtual ~Base(); };
struct Other { virtual void other(); int pad; };
struct Middle : Other, virtual Base { Middle(); Middle *copy() override; void other() override; };
struct Both : Other, Base { Both *copy() override; ~Both(); protected: static int count; };
Base *Base::copy() { return this; }
Base::~Base() {}
Middle::Middle() {}
Middle *Middle::copy() { return this; }
void Middle::other() {}
Both *Both::copy() { return this; }
Both::~Both() {}
int Both::count;

void builtIns(bool, wchar_t, char8_t, char16_t, char32_t, signed char, unsigned long long, long double, decltype(nullptr), ...) {}
void declarators(int (*(*)(int))[3], void (Item::*)() const && noexcept, int Item::*, int *__restrict *, const int (&)[2][3], Colour &&) {}
void (*handler(int, void (*)(int)))(int) { return nullptr; }
int operator""_kg(unsigned long long) { return 0; }
int größe(int) { return 0; }
namespace { int hidden(Either) { return 0; } }

template <class T> concept Small = sizeof(T) <= 8;
template <Small T> auto constrained(T t) requires(sizeof(T) > 2) { return t; }
template <class T> requires requires(T t) { { t + t } noexcept -> Small; typename List<T>; requires sizeof(T) > 1; }
void required(T) {}
template <class... T> void forwarded(List<T...>, T &&...) {}
template <auto V> void value() {}
template <const int *P> void address() {}
template <template <class...> class C> void higher(C<int, char>) {}

#ifndef _MSC_VER
struct [[gnu::abi_tag("v2")]] Tagged { Tagged() {} };
template <class... T> auto folded(T... t) -> decltype((t + ... + 1), (... && t), sizeof...(T)) { return 0; }
template <int N> auto greater(int (&)[N]) -> Flag<(N > 2)> { return {}; }
template <class T>
auto arithmetic(T t, T *p) -> decltype(new T(t), delete p, t ? t : -t, p[0] * (t + 1), static_cast<long>(t), (char)t, T{t}, t <<= 2, t--, t > t, 1.5, 2.5f, "s", 0) { return 0; }
template <class T> auto members(T t, int T::*m) -> decltype(t.id, t.*m, (&t)->weigh(1), T{.id = 1}, throw t, 0) { return 0; }
#endif

inline int local(int n) {
  static int calls = n;
  struct Inner { static int get() { return 1; } };
  return calls + Inner::get() + [](int x) { return x; }(n) + []<class T, int N>(T, int (&)[N]) { return N; }(n, shelf);
}

void use() {
  int i = local(hidden({}));
  std::string().append(note);
  (void)(int *)stock;
  (void)(stock < (stock << 1));
  (void)new Item[2];
  constrained(1);
  required(1);
  forwarded(List<int &, long>(), i, 0L);
  forwarded(List<>());
  value<Item{1, 2.5, "ab"}>();
  value<Either{.letter = 1}>();
  value<&Item::weigh>();
  value<&Item::id>();
  value<Colour::Blue>();
  value<-7L>();
  value<nullptr>();
  address<&shelf[1]>();
  higher(List<int, char>());
  const void *literals[] = {"a \"line\"\n", L"wide", u"sixteen", U"32", "a literal that is longer than its symbol has room for"};
#ifndef _MSC_VER
  Tagged();
  folded(1, 2);
  greater(shelf);
  arithmetic(1, &i);
  members(stock, &Item::id);
#endif
}
} // namespace shop
