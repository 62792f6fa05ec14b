// Mounts by descriptor, which Linux offers in full from 5.12. No step follows a link of a task's.
#include "shim.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

// Older C libraries know none of these. The numbers are the same on x86 and Arm.
enum { CALL_OPEN_TREE = 428, CALL_MOVE_MOUNT, CALL_FSOPEN, CALL_FSCONFIG, CALL_FSMOUNT };
enum { CALL_MOUNT_SETATTR = 442 };
enum { CLONE_TREE = 1, FROM_DESCRIPTOR = 4, ONTO_DESCRIPTOR = 0x40, WITH_SUBMOUNTS = 0x8000 };
enum { SET_OPTION = 1, CREATE = 6, CLOSE_ON_EXEC = 1 };

#define MOST_UNSEALED 256

static int unsealed[MOST_UNSEALED];
static size_t unsealed_count;

// A copy of what is at the path, with its submounts, attached nowhere.
int mount_copy(int folder, const char *path, int lookup) {
  return (int)syscall(CALL_OPEN_TREE, folder, path,
                      CLONE_TREE | O_CLOEXEC | WITH_SUBMOUNTS | lookup);
}

// The options are names and values in turn, up to a NULL.
int mount_new(const char *type, unsigned flags, const char *const *options) {
  int settings = (int)syscall(CALL_FSOPEN, type, CLOSE_ON_EXEC), tree = -1;
  bool sound = settings >= 0;
  for (; sound && options && *options; options += 2) {
    sound = syscall(CALL_FSCONFIG, settings, SET_OPTION, options[0], options[1], 0) == 0;
  }
  if (sound && syscall(CALL_FSCONFIG, settings, CREATE, NULL, NULL, 0) == 0) {
    tree = (int)syscall(CALL_FSMOUNT, settings, CLOSE_ON_EXEC, flags | NO_SETUID);
  }
  if (tree < 0) launch_failed(RETRY, "cannot make a %s file system for the task: %m", type);
  close(settings);
  return tree;
}

static bool set_attributes(int tree, int lookup, uint64_t flags, uint64_t propagation) {
  uint64_t attributes[4] = {flags, 0, propagation, 0};
  return syscall(CALL_MOUNT_SETATTR, tree, "", AT_EMPTY_PATH | lookup, attributes,
                 sizeof attributes) == 0;
}

bool mount_restrict(int tree, unsigned flags, unsigned long propagation) {
  return set_attributes(tree, WITH_SUBMOUNTS, flags, propagation);
}

// If the name is a link, this covers the link itself.
bool mount_onto(int tree, int folder, const char *name) {
  int flags = FROM_DESCRIPTOR | (*name ? 0 : ONTO_DESCRIPTOR);
  return syscall(CALL_MOVE_MOUNT, tree, "", folder, name, flags) == 0;
}

// An empty folder that can be filled until mounts_seal. It stays open until then.
int mount_scratch(unsigned flags) {
  if (unsealed_count == MOST_UNSEALED) {  // One of them is /dev.
    launch_failed(FATAL, "the task has mounts in more than %d read-only folders",
                  MOST_UNSEALED - 1);
  }
  return unsealed[unsealed_count++] =
             mount_new("tmpfs", flags, (const char *[]){"mode", "755", NULL});
}

void mounts_seal(void) {
  for (size_t i = 0; i < unsealed_count; i++) {
    if (!set_attributes(unsealed[i], 0, READ_ONLY, 0)) {
      launch_failed(RETRY, "cannot make the task's system folders read-only: %m");
    }
  }
}

static bool make_place(int folder, const char *name, bool for_folder) {
  int result = for_folder ? mkdirat(folder, name, 0755) : mknodat(folder, name, S_IFREG | 0444, 0);
  return result == 0 || errno == EEXIST;
}

static bool copy_entry(int from, int to, const char *name) {
  struct stat status;
  if (fstatat(from, name, &status, AT_SYMLINK_NOFOLLOW) < 0) return errno == ENOENT;
  if (S_ISLNK(status.st_mode)) {
    char target[PATH_MAX] = {0};
    return readlinkat(from, name, target, sizeof target - 1) > 0 &&
           symlinkat(target, to, name) == 0;
  }
  int tree = mount_copy(from, name, AT_SYMLINK_NOFOLLOW);
  if (tree < 0) return errno == ENOENT;
  bool copied = make_place(to, name, S_ISDIR(status.st_mode)) && mount_onto(tree, to, name);
  close(tree);
  return copied;
}

// A read-only folder can take no mount point, so it is covered by a likeness that can.
static int imitate(int folder) {
  struct stat status;
  int readable = openat(folder, ".", O_DIRECTORY | O_CLOEXEC), likeness = mount_scratch(NO_DEVICES);
  DIR *entries = readable < 0 ? NULL : fdopendir(readable);
  bool sound = entries && fstat(folder, &status) == 0 && mount_onto(likeness, folder, "") &&
               fchownat(likeness, ".", status.st_uid, status.st_gid, 0) == 0 &&
               fchmodat(likeness, ".", status.st_mode & 07777, 0) == 0;
  for (struct dirent *entry; sound && (entry = readdir(entries));) {
    const char *name = entry->d_name;
    if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0) {
      sound = copy_entry(readable, likeness, name);
    }
  }
  if (entries) closedir(entries);
  close(folder);
  return sound ? dup(likeness) : -1;
}

// Gives the folder in which the name now exists. A file's place is never the host's own file,
// since the host could replace that, and the mount would go with it.
static int provide(int folder, const char *name, bool as_folder) {
  struct statvfs system;
  bool exists = faccessat(folder, name, F_OK, AT_SYMLINK_NOFOLLOW) == 0;
  if (exists && as_folder) return folder;
  if (fstatvfs(folder, &system) == 0 && (system.f_flag & ST_RDONLY)) folder = imitate(folder);
  return folder >= 0 && make_place(folder, name, as_folder) ? folder : -1;
}

// Makes the folders above a path, and gives the last of them. `path` is left with the last name.
int mount_parent(int root, char *path) {
  int folder = dup(root);
  char *name = path + strspn(path, "/");
  for (char *slash; folder >= 0 && (slash = strchr(name, '/')); name = slash + 1) {
    *slash = '\0';
    errno = EXDEV;
    int parent = strcmp(name, "..") == 0 ? -1 : provide(folder, name, true);
    if (parent < 0) return -1;
    folder = openat(parent, name, O_PATH | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    close(parent);
  }
  memmove(path, name, strlen(name) + 1);
  return folder;
}

void mount_beneath(int root, int tree, const char *target) {
  char name[PATH_MAX];
  struct stat status;
  errno = ENAMETOOLONG;
  bool fits = snprintf(name, sizeof name, "%s", target) < (int)sizeof name;
  int folder = fits && fstat(tree, &status) == 0 ? mount_parent(root, name) : -1;
  if (folder >= 0) folder = provide(folder, name, S_ISDIR(status.st_mode));
  if (folder < 0 || !mount_onto(tree, folder, name)) {
    launch_failed(
        FATAL, "cannot mount anything at %s%s: %m", target,
        errno == ENOTDIR || errno == EINVAL ? ", as a link, file or folder is in the way" : "");
  }
  close(folder);
}
