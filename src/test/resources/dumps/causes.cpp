// Dies or hangs in the way that its argument names.
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include <condition_variable>
#include <cstdlib>
#include <exception>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <string>
#include <system_error>
#include <thread>
#include <vector>

#define KEEP __attribute__((noinline))

struct Tagged {
  virtual ~Tagged() = default;
  long tag = 5;
};

struct QuotaError : Tagged, virtual std::exception {
  explicit QuotaError(std::string text) : text(std::move(text)) {}
  const char* what() const noexcept override { return text.c_str(); }
  int limit = 3;
  std::string text;
};

struct Account {
  long id;
  std::string owner;
  std::vector<int> entries;
  volatile long balance;
};

long (*volatile hook)(long);
volatile long zero;

KEEP void deposit(Account* account, long amount) { account->balance = amount; }
KEEP long pick(const long* table, long index) { return table[index]; }
KEEP long share(long amount, long parts) { return amount / parts; }
KEEP long notify(long amount) { return hook(amount) + 1; }
KEEP void strict() noexcept { zero = std::vector<int>(2).at(zero + 9); }

KEEP long countdown(long depth) {
  long twice = 2 * depth;
  if (depth == 0) abort();
  zero = countdown(depth - 1);
  return twice;
}

KEEP void settle(const Account& account, long amount) {
  deposit(reinterpret_cast<Account*>(zero), amount + account.id);
  zero = 0;
}

std::mutex red, green, blue;
pthread_rwlock_t index_lock = PTHREAD_RWLOCK_INITIALIZER;
pthread_barrier_t all_hold_one;

KEEP void meet() { pthread_barrier_wait(&all_hold_one); }
KEEP void mix() { red.lock(); meet(); green.lock(); zero = 0; }
KEEP void stir() { green.lock(); meet(); pthread_rwlock_rdlock(&index_lock); zero = 0; }
KEEP void pour() { pthread_rwlock_wrlock(&index_lock); meet(); red.lock(); zero = 0; }
KEEP void borrow() { meet(); red.lock(); zero = 0; }

KEEP void listen_for_orders() {
  int ends[2];
  char byte;
  red.lock();
  meet();
  zero = pipe(ends) + read(ends[0], &byte, 1);
}

KEEP void be_patient() {
  timespec far = {time(nullptr) + 3600, 0};
  green.lock();
  meet();
  zero = pthread_mutex_timedlock(red.native_handle(), &far);
}

KEEP void idle() {
  std::condition_variable never;
  std::unique_lock<std::mutex> lock(blue);
  for (;;) never.wait(lock);
}

int main(int, char** argv) {
  std::string way = argv[1];
  pthread_barrier_init(&all_hold_one, nullptr, way == "three-locks" ? 3 : 2);
  if (way == "own-what") throw QuotaError("quota of " + way + " is used up, and this text is long");
  if (way == "short-what") throw QuotaError("full");
  if (way == "no-value") zero = std::optional<int>().value();
  if (way == "system") throw std::system_error(ENOENT, std::generic_category(), "open ledger");
  if (way == "literal") throw "plain words";
  if (way == "int") throw 42;
  if (way == "noexcept") strict();
  if (way == "rethrown") std::rethrow_exception(std::make_exception_ptr(std::length_error("too long")));
  if (way == "nested" || way == "abort-in-catch" || way == "abort-after-catch") {
    try {
      throw std::runtime_error("first");
    } catch (...) {
      if (way == "nested") throw std::logic_error("second");
      if (way == "abort-in-catch") abort();
    }
    abort();
  }
  if (way == "handled") signal(SIGSEGV, [](int) { abort(); });
  if (way == "null-field" || way == "handled") settle({7, "Ada", {10, 20}, 0}, 35);
  if (way == "null-call") zero = notify(zero);
  if (way == "wild") zero = pick(reinterpret_cast<long*>(0x4141414141414141 + zero), zero);
  if (way == "index") zero = pick(const_cast<long*>(&zero), zero + (1L << 36));
  if (way == "divide") zero = share(zero + (1L << 40), zero);
  if (way == "recursion") countdown(zero + 3);

  if (way == "three-locks") {
    std::thread a(mix), b(stir), c(pour), d(idle);
    a.join();
  }
  if (way == "join-cycle") {
    red.lock();
    std::thread worker(borrow);
    meet();
    worker.join();
  }
  if (way == "fifo") {
    char folder[] = "/tmp/causesXXXXXX";
    int held = open(mkdtemp(folder), O_RDONLY);
    mkfifoat(held, "fifo", 0600);
    int fifo = openat(held, "fifo", O_PATH);
    unlinkat(held, "fifo", 0);
    rmdir(folder);
    zero = open(("/proc/self/fd/" + std::to_string(fifo)).c_str(), O_RDONLY);
  }
  if (way == "relock") red.lock(), red.lock();
  if (way == "abandoned") std::thread([] { red.lock(); }).join(), red.lock();
  if (way == "slow-holder") {
    std::thread holder(listen_for_orders), other(idle);
    borrow();
  }
  if (way == "timed") {
    red.lock();
    std::thread other(be_patient);
    meet();
    green.lock();
  }
}
