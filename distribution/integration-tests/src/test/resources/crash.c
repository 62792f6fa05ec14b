// Preloaded into an agent, this kills it at a chosen write to its journal.
// The file named by CRASH_FILE is a countdown: its length is the number of points still to pass.
// Each transaction has two points: before its first byte, and once it is whole.
#define _GNU_SOURCE
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static __thread bool in_transaction;

static bool is_journal(int fd) {
  char link[32];
  char path[4096] = {0};
  snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
  return readlink(link, path, sizeof path - 1) > 0 && strstr(path, "/journal.db-wal");
}

static void pass_point(void) {
  const char *file = getenv("CRASH_FILE");
  struct stat countdown;
  pthread_mutex_lock(&lock);
  if (file && stat(file, &countdown) == 0 &&
      (countdown.st_size == 0 || truncate(file, countdown.st_size - 1) != 0)) {
    unlink(file);
    kill(getpid(), SIGKILL);
  }
  pthread_mutex_unlock(&lock);
}

ssize_t pwrite64(int fd, const void *bytes, size_t count, off64_t offset) {
  if (!in_transaction && is_journal(fd)) {
    in_transaction = true;
    pass_point();
  }
  return syscall(SYS_pwrite64, fd, bytes, count, offset);
}

int fsync(int fd) {
  if (in_transaction && is_journal(fd)) {
    in_transaction = false;
    pass_point();
  }
  return syscall(SYS_fsync, fd);
}
