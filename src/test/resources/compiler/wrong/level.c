#include <stdio.h>

int muted, level;

static int is_negative(int v) { if (v < 0) return 1; return 0; }
static int audible(void) { if (muted) return 0; return 1; }
void store_level(char v) { level = v; }

int trim(int offset) {
  int step = 0;
  if (offset + 3)
    step = audible() - 2;
  return is_negative(step) + step + step;
}

int main(void) {
  store_level(trim(0));
  printf("level %d\n", level);
  return level != -1;
}
