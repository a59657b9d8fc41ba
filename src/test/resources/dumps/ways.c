// Crashes in the way that its first argument names, while three other threads wait.
#define _GNU_SOURCE
#include <assert.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#define FUNCTION __attribute__((noinline)) int

static volatile int sink;
static int (*volatile nowhere)(void);

FUNCTION store(void) { return *(volatile int *)(long)(sink + 16) = 1; }
FUNCTION callNull(void) { return nowhere() + 1; }
FUNCTION recurse(int depth) { return sink == 1 ? 0 : recurse(depth + 1) * sink + depth; }
FUNCTION check(int apples) { assert(apples > 0); return sink; }
FUNCTION askTime(void) { return clock_gettime(CLOCK_MONOTONIC, (struct timespec *)(long)(sink + 8)) + 1; }

static void onSignal(int number) {
  abort();
}

FUNCTION handled(void) {
  static char room[1 << 16];
  sigaltstack(&(stack_t){.ss_sp = room, .ss_size = sizeof room}, 0);
  sigaction(SIGSEGV, &(struct sigaction){.sa_handler = onSignal, .sa_flags = SA_ONSTACK}, 0);
  return store() + 1;
}

static void *idle(void *unused) {
  for (;;) pause();
}

int main(int count, char **words) {
  pthread_t thread;
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, 1 << 17);
  for (int i = 0; i < 3; i++) pthread_create(&thread, &small, idle, 0);
  usleep(100000);
  const char *way = words[1];
  sink = !strcmp(way, "store") ? store()
       : !strcmp(way, "null") ? callNull()
       : !strcmp(way, "recurse") ? recurse(0)
       : !strcmp(way, "assert") ? check(sink)
       : !strcmp(way, "vdso") ? askTime()
       : handled();
  return sink + 1;
}
