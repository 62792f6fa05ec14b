// Takes on the task's user. Runs in the task's process, so the shim never loads a name service.
#include "shim.h"

#include <grp.h>
#include <limits.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static gid_t groups[NGROUPS_MAX];

static void refuse_denied(const struct list *ranges, const char *kind, unsigned long id) {
  for (size_t i = 0; i < ranges->count; i++) {
    unsigned long first, last;
    if (sscanf(ranges->items[i], "%lu-%lu", &first, &last) != 2 || (first <= id && id <= last)) {
      launch_failed(FATAL, "the agent's denied_host_%ss forbids running with %s %lu", kind, kind, id);
    }
  }
}

static void check_ids(const struct request *request, uid_t uid, gid_t gid, int group_count) {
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

void user_become(struct request *request, const int streams[3]) {
  if (!request->user) {
    check_ids(request, geteuid(), getegid(), getgroups(NGROUPS_MAX, groups));
    return;
  }
  const struct passwd *user = getpwnam(request->user);
  if (!user) launch_failed(FATAL, "there is no user \"%s\" on this node", request->user);
  uid_t uid = user->pw_uid;
  gid_t gid = user->pw_gid;
  describe_user(request, user);

  int count = NGROUPS_MAX;
  if (getgrouplist(request->user, gid, groups, &count) < 0) {
    launch_failed(FATAL, "cannot list the groups of user \"%s\"", request->user);
  }
  check_ids(request, uid, gid, count);
  if (uid == geteuid() && uid != 0) return;
  // Opening /dev/stdout takes permission on the pipe or terminal behind it.
  for (size_t i = 0; i < 3; i++) {
    struct stat status;
    bool is_ours = isatty(streams[i]) || (fstat(streams[i], &status) == 0 && S_ISFIFO(status.st_mode));
    if (is_ours && fchown(streams[i], uid, gid) < 0) break;
  }
  if (setgroups((size_t)count, groups) < 0 || setgid(gid) < 0 || setuid(uid) < 0) {
    launch_failed(FATAL, "cannot run as user \"%s\"%s: %m", request->user,
                  geteuid() == 0 ? "" : ", since the agent is not root");
  }
}
