// Builds a sandbox's root: the task's folder, with the request's mounts, /proc, /sys and /dev.
#include "shim.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

static const struct {
  const char *name;
  unsigned major, minor;
} nodes[] = {{"null", 1, 3},   {"zero", 1, 5},    {"full", 1, 7},
             {"random", 1, 8}, {"urandom", 1, 9}, {"tty", 5, 0}};

static const char *const links[][2] = {
    {"fd", "/proc/self/fd"},       {"stdin", "/proc/self/fd/0"}, {"stdout", "/proc/self/fd/1"},
    {"stderr", "/proc/self/fd/2"}, {"ptmx", "pts/ptmx"}};

// What lets root, even without capabilities, change the host or read its memory.
static const char *const read_only[] = {"proc/sys", "proc/sysrq-trigger", "proc/irq", "proc/bus",
                                        "proc/fs"};
static const char *const hidden[] = {
    "proc/kcore", "proc/keys",          "proc/timer_list", "proc/sched_debug",
    "proc/acpi",  "proc/latency_stats", "proc/scsi",       "sys/firmware"};

static bool has(const char *options, const char *option) { return strstr(options, option); }

static int copy_source(const struct request *request, const char *options, const char *source) {
  if (has(options, "empty")) {
    return mount_new("tmpfs", READ_ONLY, (const char *[]){"mode", "755", NULL});
  }
  int handle =
      has(options, "own") ? open_beneath(request->allocation, source) : open(source, O_PATH);
  struct stat status;
  if (handle < 0 || fstat(handle, &status) < 0) launch_failed(FATAL, "cannot mount %s: %m", source);
  if (S_ISLNK(status.st_mode)) launch_failed(FATAL, "cannot mount %s, which is a link", source);
  // With no device but those that it was given, a task gains nothing from making a node.
  bool is_device = !has(options, "own") && (S_ISCHR(status.st_mode) || S_ISBLK(status.st_mode));
  unsigned flags =
      NO_SETUID | (is_device ? 0 : NO_DEVICES) | (has(options, "read-only") ? READ_ONLY : 0);
  unsigned long propagation =
      has(options, "bidirectional") ? 0 : has(options, "host-to-task") ? MS_SLAVE : MS_PRIVATE;
  int tree = mount_copy(handle, "", AT_EMPTY_PATH);
  if (tree < 0 || !mount_restrict(tree, flags, propagation)) {
    launch_failed(FATAL, "cannot mount %s: %m", source);
  }
  close(handle);
  return tree;
}

// A node of the task's own, so that its user can open it and the host's stays as it is.
static void add_device(int dev, const char *options, const char *source, const char *target) {
  struct stat status;
  if (stat(source, &status) < 0) launch_failed(FATAL, "cannot use the device %s: %m", source);
  if (!S_ISCHR(status.st_mode) && !S_ISBLK(status.st_mode)) {
    launch_failed(FATAL, "%s is not a device", source);
  }
  char name[PATH_MAX];
  snprintf(name, sizeof name, "%s", target);
  mode_t mode = (status.st_mode & S_IFMT) | (has(options, "read-only") ? 0444 : 0666);
  int folder = mount_parent(dev, name);
  if (folder < 0 || (unlinkat(folder, name, 0) < 0 && errno != ENOENT) ||
      mknodat(folder, name, mode, status.st_rdev) < 0) {
    launch_failed(FATAL, "cannot make the device /dev/%s: %m", target);
  }
  close(folder);
}

static void build_dev(const struct request *request, int root, int terminals) {
  int dev = mount_scratch(NO_PROGRAMS);
  mount_beneath(root, dev, "dev");
  bool sound = true;
  for (size_t i = 0; sound && i < COUNT(nodes); i++) {
    sound =
        mknodat(dev, nodes[i].name, S_IFCHR | 0666, makedev(nodes[i].major, nodes[i].minor)) == 0;
  }
  for (size_t i = 0; sound && i < COUNT(links); i++) {
    sound = symlinkat(links[i][1], dev, links[i][0]) == 0;
  }
  if (!sound) launch_failed(FATAL, "cannot fill the task's /dev: %m");
  mount_beneath(dev, terminals, "pts");
  const char *shared_memory[] = {"mode", "1777", "size", "64m", NULL};
  mount_beneath(dev, mount_new("tmpfs", NO_DEVICES | NO_PROGRAMS, shared_memory), "shm");
  char **device = request->devices.items;
  for (size_t i = 0; i + 2 < request->devices.count; i += 3) {
    add_device(dev, device[i], device[i + 1], device[i + 2]);
  }
}

static void cover(int root, const char *path, bool hide) {
  struct stat status;
  if (fstatat(root, path, &status, 0) < 0) return;
  int tree = hide && S_ISDIR(status.st_mode) ? mount_new("tmpfs", 0, NULL)
                                             : mount_copy(root, hide ? "dev/null" : path, 0);
  if (tree < 0 || !mount_restrict(tree, READ_ONLY, 0) || !mount_onto(tree, root, path)) {
    launch_failed(RETRY, "cannot protect /%s: %m", path);
  }
  close(tree);
}

static void build_kernel_folders(const struct request *request, int root, int terminals) {
  build_dev(request, root, terminals);
  mount_beneath(root, mount_new("proc", NO_DEVICES | NO_PROGRAMS, NULL), "proc");
  mount_beneath(root, mount_new("sysfs", NO_DEVICES | NO_PROGRAMS | READ_ONLY, NULL), "sys");
  for (size_t i = 0; i < COUNT(read_only); i++) cover(root, read_only[i], false);
  for (size_t i = 0; i < COUNT(hidden); i++) cover(root, hidden[i], true);
}

void root_build(const struct request *request, int terminals) {
  umask(0);
  // Copies come first, while they can still share mount events with the host.
  size_t count = request->mounts.count / 3;
  char **wanted = request->mounts.items;
  int root = copy_source(request, "own", request->root), *trees = calloc(count + 1, sizeof *trees);
  if (!trees) launch_failed(RETRY, "out of memory");
  for (size_t i = 0; i < count; i++) {
    trees[i] = copy_source(request, wanted[3 * i], wanted[3 * i + 1]);
  }

  if (unshare(CLONE_NEWNS) < 0 || mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) < 0 ||
      !mount_onto(root, AT_FDCWD, "/")) {
    launch_failed(RETRY, "cannot make a mount namespace: %m");
  }
  build_kernel_folders(request, root, terminals);
  for (size_t i = 0; i < count; i++) mount_beneath(root, trees[i], wanted[3 * i + 2]);
  free(trees);
  mounts_seal();
  // The host's root ends up on top of the new one, and is then let go.
  if (fchdir(root) < 0 || syscall(SYS_pivot_root, ".", ".") < 0 || umount2(".", MNT_DETACH) < 0) {
    launch_failed(FATAL, "cannot change to the task's root: %m");
  }
}

// For a task that keeps the host's root. It still sees what the host mounts later.
void root_amend(const struct request *request) {
  if (unshare(CLONE_NEWNS) < 0 || mount(NULL, "/", NULL, MS_REC | MS_SLAVE, NULL) < 0) {
    launch_failed(FATAL, "cannot make a mount namespace: %m");
  }
  char **wanted = request->mounts.items;
  for (size_t i = 0; i + 2 < request->mounts.count; i += 3) {
    if (!mount_onto(copy_source(request, wanted[i], wanted[i + 1]), AT_FDCWD, wanted[i + 2])) {
      launch_failed(FATAL, "cannot mount %s at %s: %m", wanted[i + 1], wanted[i + 2]);
    }
  }
}
