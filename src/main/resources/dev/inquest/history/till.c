#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct item {
  const char *name;
  int cents;
};

static const struct item items[] = {
#include "items.def"
};
#define COUNT (sizeof items / sizeof *items)

static int by_name(const void *name, const void *item) {
  return strcmp(name, ((const struct item *)item)->name);
}

static const struct item *find(const char *name) {
  for (size_t i = 0; i < COUNT; i++)
    if (by_name(name, &items[i]) == 0) return &items[i];
  return NULL;
}

static int price_of(const char *name) {
  const struct item *item = find(name);
  assert(item && "every item has a price");
  return item->cents;
}

int main(void) {
  printf("%d cents\n", price_of("tea") + price_of("bread"));
  return 0;
}
