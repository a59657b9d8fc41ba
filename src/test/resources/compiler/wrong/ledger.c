#include <stdlib.h>

enum { SCALE = 6200003 };
int crates = 1;
int stock, owed;

static int opening(int count) { return count * -(SCALE + 1) + SCALE; }
static int charge(int level) { return level * -SCALE - (SCALE + 1); }

__attribute__((noinline)) void settle(void) {
  for (stock = opening(crates); stock > SCALE;)
    stock = crates + SCALE;
  owed = charge(stock);
  if (stock <= owed * SCALE)
    abort();
}

int main(void) {
  settle();
  return EXIT_SUCCESS;
}
