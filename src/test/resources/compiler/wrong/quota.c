#include <limits.h>
#include <stdio.h>

__attribute__((noinline)) int can_grow(int used) {
  return used + 512 > used;
}

int main(void) {
  volatile int used = INT_MAX - 100;
  puts(can_grow(used) ? "growing" : "full");
  return 0;
}
