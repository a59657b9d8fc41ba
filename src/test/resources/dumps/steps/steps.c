// Functions with as many kinds of prologue and epilogue as a compiler can be led to write.
#define FUNCTION __attribute__((noinline)) long
#ifdef __aarch64__
#define SAVE(arm, x64) __asm__ volatile("" ::: arm)
#else
#define SAVE(arm, x64) __asm__ volatile("" ::: x64)
#endif
#define LIST(...) __VA_ARGS__

int _fltused;
static volatile long sink;

FUNCTION leaf(long n) { return n + sink; }

FUNCTION leafThatSaves(long n) {
  SAVE(LIST("x19", "x20", "x21"), LIST("rbx", "rbp", "r12"));
  return n + sink;
}

FUNCTION plain(long n) { return leaf(n) + 1; }

FUNCTION oneRegister(long n) { return leaf(n) + n; }

FUNCTION allRegisters(long n) {
  SAVE(LIST("x19", "x20", "x21", "x22", "x23", "x24", "x25", "x26", "x27", "x28"),
       LIST("rbx", "rbp", "rsi", "rdi", "r12", "r13", "r14", "r15"));
  return leafThatSaves(n) + 1;
}

FUNCTION floats(long n) {
  SAVE(LIST("d8", "d9", "d10"), LIST("xmm6", "xmm7", "xmm8"));
  return oneRegister(n) + 1;
}

FUNCTION mixed(long n) {
  SAVE(LIST("x19", "x20", "x21", "d8", "d9"), LIST("rbx", "xmm6"));
  return plain(n) + 1;
}

#define WITH_LOCALS(name, size, callee) \
  FUNCTION name(long n) {               \
    volatile char buffer[size];         \
    buffer[n] = 1;                      \
    return callee(n) + buffer[n];       \
  }
WITH_LOCALS(small, 40, leaf)
WITH_LOCALS(medium, 700, leaf)
WITH_LOCALS(large, 5000, leaf)
WITH_LOCALS(huge, 33000, leaf)

FUNCTION variadic(long n, ...) {
  __builtin_va_list list;
  __builtin_va_start(list, n);
  long first = __builtin_va_arg(list, long);
  __builtin_va_end(list);
  return leaf(first) + n;
}

FUNCTION aligned(long n) {
  _Alignas(128) volatile char buffer[128];
  buffer[n] = 1;
  return allRegisters(n) + buffer[n];
}

FUNCTION dynamic(long n) {
  volatile char *buffer = __builtin_alloca(n + 100);
  buffer[n] = 1;
  return aligned(n) + floats(n) + buffer[n];
}

FUNCTION twoWaysOut(long n) {
  long first = leaf(n);
  if (first > 1) return plain(first + n);
  return leaf(first) * n;
}

FUNCTION start(void) {
  long n = sink + 1;
  return dynamic(n) + mixed(n) + small(n) + medium(n) + large(n) + huge(n) + variadic(n, n) +
         twoWaysOut(n) + twoWaysOut(n + 1);
}
