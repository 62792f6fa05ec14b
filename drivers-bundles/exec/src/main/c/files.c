// Small file operations, and opening what a task could have tampered with.
#include "shim.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool write_all(int fd, const char *data, size_t size) {
  while (size > 0) {
    ssize_t written = write(fd, data, size);
    if (written <= 0) return false;
    data += written;
    size -= (size_t)written;
  }
  return true;
}

bool write_file(int folder, const char *name, const char *text) {
  int fd = openat(folder, name, O_WRONLY | O_CLOEXEC);
  if (fd < 0) return false;
  bool written = write_all(fd, text, strlen(text));
  close(fd);
  return written;
}

bool read_file(const char *path, char *text, size_t capacity) {
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0) return false;
  ssize_t size = read(fd, text, capacity - 1);
  close(fd);
  if (size >= 0) text[size] = '\0';
  return size >= 0;
}

// Gives an O_PATH handle, which opens no device or FIFO. Passes through no link and no "..".
int open_beneath(const char *root, const char *relative) {
  char path[PATH_MAX];
  if (snprintf(path, sizeof path, "%s", relative) >= (int)sizeof path) {
    errno = ENAMETOOLONG;
    return -1;
  }
  int handle = open(root, O_PATH | O_DIRECTORY | O_CLOEXEC);
  for (char *name = strtok(path, "/"); name && handle >= 0; name = strtok(NULL, "/")) {
    int parent = handle;
    errno = EXDEV;
    handle = strcmp(name, "..") == 0 ? -1 : openat(parent, name, O_PATH | O_NOFOLLOW | O_CLOEXEC);
    close(parent);
  }
  return handle;
}

int reopen(int handle, int flags) {
  char path[32];
  snprintf(path, sizeof path, "/proc/self/fd/%d", handle);
  return open(path, flags | O_CLOEXEC);
}

// A second name could be that of a file outside the allocation.
bool is_plain_file(int handle) {
  struct stat status;
  return fstat(handle, &status) == 0 && S_ISREG(status.st_mode) && status.st_nlink == 1;
}

// A number from /proc/PID/stat, with fields counted as in proc(5).
bool process_field(pid_t pid, int field, unsigned long long *value) {
  char path[32], text[1024];
  snprintf(path, sizeof path, "/proc/%d/stat", pid);
  if (!read_file(path, text, sizeof text)) return false;
  char *at = strrchr(text, ')');
  for (int passed = 2; at && passed < field; passed++) at = strchr(at + 1, ' ');
  return at && sscanf(at, "%llu", value) == 1;
}
