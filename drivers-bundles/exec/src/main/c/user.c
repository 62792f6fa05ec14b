// Takes on the task's user. Runs in the task's process, so the shim never loads a name service.
#include "shim.h"

#include <fcntl.h>
#include <grp.h>
#include <limits.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static uid_t uid;
static gid_t gid, groups[NGROUPS_MAX];
static int group_count = NGROUPS_MAX;

static void refuse_denied(const struct list *ranges, const char *kind, unsigned long id) {
  for (size_t i = 0; i < ranges->count; i++) {
    unsigned long first, last;
    if (sscanf(ranges->items[i], "%lu-%lu", &first, &last) != 2 || (first <= id && id <= last)) {
      launch_failed(FATAL, "the agent's denied_host_%ss forbids running with %s %lu", kind, kind,
                    id);
    }
  }
}

static void check_ids(const struct request *request) {
  refuse_denied(&request->denied_uids, "uid", uid);
  refuse_denied(&request->denied_gids, "gid", gid);
  for (int i = 0; i < group_count; i++) refuse_denied(&request->denied_gids, "gid", groups[i]);
}

static void describe_user(struct request *request, const struct passwd *user) {
  for (size_t i = 0; i < request->user_variables.count; i++) {
    char *name = request->user_variables.items[i], *entry;
    const char *value = strcmp(name, "HOME") == 0 ? user->pw_dir : user->pw_name;
    if (asprintf(&entry, "%s=%s", name, value) < 0) launch_failed(RETRY, "out of memory");
    list_add(&request->env, entry);
  }
}

// Before the sandbox is entered, where the task's own files could pass for the name service's.
void user_find(struct request *request) {
  if (!request->user) {
    group_count = getgroups(NGROUPS_MAX, groups);
    uid = geteuid();
    gid = getegid();
  } else {
    const struct passwd *user = getpwnam(request->user);
    if (!user) launch_failed(FATAL, "there is no user \"%s\" on this node", request->user);
    uid = user->pw_uid;
    gid = user->pw_gid;
    describe_user(request, user);
    if (getgrouplist(request->user, gid, groups, &group_count) < 0) {
      launch_failed(FATAL, "cannot list the groups of user \"%s\"", request->user);
    }
  }
  check_ids(request);
}

void user_take_folder(const char *allocation, const char *relative, mode_t mode) {
  int handle = open_beneath(allocation, relative);
  int folder = handle < 0 ? -1 : openat(handle, ".", O_DIRECTORY | O_CLOEXEC);
  if (folder < 0 || fchown(folder, uid, gid) < 0 || fchmod(folder, mode) < 0) {
    launch_failed(FATAL, "cannot hand %s to the task's user (links are refused): %m", relative);
  }
  close(folder);
  close(handle);
}

void user_become(const struct request *request, const int streams[3]) {
  if (!request->user || (uid == geteuid() && uid != 0)) return;
  // Opening /dev/stdout takes permission on the pipe or terminal behind it.
  for (size_t i = 0; i < 3; i++) {
    struct stat status;
    bool is_ours =
        isatty(streams[i]) || (fstat(streams[i], &status) == 0 && S_ISFIFO(status.st_mode));
    if (is_ours && fchown(streams[i], uid, gid) < 0) break;
  }
  unsigned long long capabilities =
      request->capabilities ? strtoull(request->capabilities, NULL, 16) : 0;
  if (request->capabilities) privileges_limit(capabilities);
  if (setgroups((size_t)group_count, groups) < 0 || setgid(gid) < 0 || setuid(uid) < 0) {
    launch_failed(FATAL, "cannot run as user \"%s\"%s: %m", request->user,
                  geteuid() == 0 ? "" : ", since the agent is not root");
  }
  if (request->capabilities) privileges_keep(capabilities);
}
