// Moves the task's output into rotating files. What cannot be written is dropped, so that a full
// disk never blocks the task.
#include "shim.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define CHUNK (256 * 1024)
#define PLAIN_PIPE (64 * 1024)
#define WIDE_PIPE (1024 * 1024)
#define REFILL_MICROSECONDS 200
#define LONGEST_WHOLE_LINE (32 * 1024)
#define MAX_INDEX_DIGITS 15

static DIR *folder;
static int siding[2] = {-1, -1};  // a pipe that is empty between chunks
static long long max_files, max_bytes;
static long long nearly_full;  // from this size on, a file ends with the line

void logs_configure(const struct request *request) {
  if (!request->log_folder) return;
  max_files = request->log_files ? atoll(request->log_files) : 0;
  max_bytes = request->log_bytes ? atoll(request->log_bytes) : 0;
  if (max_files < 1 || max_bytes < 1 || !request->log_prefix || strchr(request->log_prefix, '/')) {
    launch_failed(FATAL, "logs need a file name without a slash, and limits above zero");
  }
  long long margin = max_bytes / 8;
  nearly_full = max_bytes - (margin < LONGEST_WHOLE_LINE ? margin : LONGEST_WHOLE_LINE);
  int handle = open_beneath(request->allocation, request->log_folder);
  int fd = handle < 0 ? -1 : openat(handle, ".", O_DIRECTORY | O_CLOEXEC);
  if (fd < 0 || !(folder = fdopendir(fd))) {
    launch_failed(FATAL, "cannot open the log folder %s (links are refused): %m",
                  request->log_folder);
  }
  close(handle);
}

static long long index_of(const struct log *log, const char *name) {
  size_t stem = strlen(log->stem);
  if (strncmp(name, log->stem, stem) != 0) return -1;
  size_t digits = strspn(name + stem, "0123456789");
  return digits > 0 && digits <= MAX_INDEX_DIGITS && !name[stem + digits] ? atoll(name + stem) : -1;
}

// Deletes the files that the current one puts over the limit, and gives the highest index seen.
static long long prune(const struct log *log) {
  long long highest = 0;
  rewinddir(folder);
  for (struct dirent *entry; (entry = readdir(folder));) {
    long long index = index_of(log, entry->d_name);
    if (index > highest) highest = index;
    if (index >= 0 && index <= log->index - max_files) unlinkat(dirfd(folder), entry->d_name, 0);
  }
  return highest;
}

static int open_current(const struct log *log, int flags) {
  char name[PATH_MAX];
  snprintf(name, sizeof name, "%s%lld", log->stem, log->index);
  return openat(dirfd(folder), name, flags | O_NOFOLLOW | O_CLOEXEC, 0644);
}

// Whatever holds a name already is passed over unopened.
static bool create_file(struct log *log) {
  while ((log->file = open_current(log, O_WRONLY | O_APPEND | O_CREAT | O_EXCL)) < 0 &&
         errno == EEXIST) {
    log->index++;
  }
  log->size = 0;
  if (log->file >= 0 && log->index >= max_files) prune(log);
  return log->file >= 0;
}

static void finish_file(struct log *log) {
  close(log->file);
  log->file = -1;
  log->index++;
}

static void continue_last_file(struct log *log) {
  log->index = prune(log);
  if (log->index >= max_files) prune(log);
  int handle = open_current(log, O_PATH);
  if (is_plain_file(handle)) log->file = reopen(handle, O_WRONLY | O_APPEND | O_NONBLOCK);
  close(handle);
  if (log->file >= 0) {
    log->size = lseek(log->file, 0, SEEK_END);
    if (log->size >= nearly_full) finish_file(log);
  } else if (!create_file(log) && errno != ENOSPC && errno != EDQUOT) {
    launch_failed(FATAL, "cannot create the log file %s%lld: %m", log->stem, log->index);
  }
}

// Gives the descriptor that the task writes to.
int log_open(struct log *log, const char *prefix, const char *stream) {
  *log = (struct log){.pipe = -1, .file = -1};
  if (!folder) return fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3);
  int ends[2];
  if (asprintf(&log->stem, "%s.%s.", prefix, stream) < 0 || pipe2(ends, O_CLOEXEC) < 0) {
    launch_failed(RETRY, "cannot make a pipe: %m");
  }
  log->pipe = ends[0];
  fcntl(log->pipe, F_SETFL, O_NONBLOCK);
  continue_last_file(log);
  return ends[1];
}

static void store(struct log *log, const char *data, long long size) {
  while (size > 0 && (log->file >= 0 || create_file(log))) {
    long long room = max_bytes - log->size, part = size < room ? size : room;
    bool last = part == room;
    if (log->size + part >= nearly_full) {
      const char *newline = memrchr(data, '\n', (size_t)part);
      if (newline && log->size + (newline + 1 - data) >= nearly_full) {
        part = newline + 1 - data;
        last = true;
      }
    }
    ssize_t written = write(log->file, data, (size_t)part);
    if (written <= 0) return;
    log->size += written;
    data += written;
    size -= written;
    if (last && written == part) finish_file(log);
  }
}

// Only a heavy writer gets this, since a user's pipes share one allowance.
static void widen(struct log *log) {
  fcntl(log->pipe, F_SETPIPE_SZ, WIDE_PIPE);
  log->widened = true;
  int ends[2];
  if (siding[0] >= 0 || pipe2(ends, O_CLOEXEC) < 0) return;
  if (fcntl(ends[0], F_SETPIPE_SZ, CHUNK) < 0) {
    close(ends[0]);
    close(ends[1]);
  } else {
    memcpy(siding, ends, sizeof ends);
  }
}

// A read keeps the writer out of its pipe while it copies. Moving the pages aside first does not.
static ssize_t take(int pipe, char chunk[CHUNK]) {
  if (siding[0] < 0) return read(pipe, chunk, CHUNK);
  ssize_t moved = splice(pipe, NULL, siding[1], NULL, CHUNK, SPLICE_F_NONBLOCK);
  if (moved <= 0) return read(pipe, chunk, CHUNK);
  // What was written in packets, as with O_DIRECT, comes one to a read.
  ssize_t size = 0;
  while (size < moved) {
    ssize_t got = read(siding[0], chunk + size, (size_t)(moved - size));
    if (got <= 0) break;
    size += got;
  }
  return size;
}

// Moves one chunk, and gives its size.
size_t log_pump(struct log *log) {
  static char chunk[CHUNK];
  ssize_t size = take(log->pipe, chunk);
  if (size == 0) {
    close(log->pipe);
    log->pipe = -1;
  }
  if (size <= 0) return 0;
  if (size >= PLAIN_PIPE && !log->widened) widen(log);
  store(log, chunk, size);
  // Waking for each of its writes would cost the writer and the shim more than the copying does.
  if (log->widened && size < CHUNK) usleep(REFILL_MICROSECONDS);
  return (size_t)size;
}

// Takes only what is there now: a stranger that was handed the pipe could write for ever.
void log_drain(struct log *log) {
  int waiting = 0;
  if (log->pipe < 0 || ioctl(log->pipe, FIONREAD, &waiting) < 0) return;
  for (size_t moved; waiting > 0 && (moved = log_pump(log)) > 0;) waiting -= (int)moved;
}
