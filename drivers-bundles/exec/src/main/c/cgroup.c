// The task's cgroups: one that can kill it, unified or under the v1 freezer, and v1's others.
#include "shim.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <linux/sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define OPEN_FOLDERS 8
#define REMOVE_TRIES 200
#define REMOVE_PAUSE_US 10000

static bool started_inside;

// Moving a process can cost an RCU grace period; starting it in place costs none.
static pid_t fork_into(int cgroup) {
#if defined(SYS_clone3) && defined(CLONE_INTO_CGROUP)
  struct clone_args args = {
      .flags = CLONE_INTO_CGROUP, .exit_signal = SIGCHLD, .cgroup = (unsigned)cgroup};
  return (pid_t)syscall(SYS_clone3, &args, sizeof args);
#else
  (void)cgroup;
  return -1;
#endif
}

void cgroup_create(const char *path) {
  if (path && mkdir(path, 0755) < 0) launch_failed(RETRY, "cannot make the cgroup %s: %m", path);
}

static void set_limits(const struct list *limits, bool optional) {
  for (size_t i = 0; i + 1 < limits->count; i += 2) {
    const char *file = limits->items[i], *value = limits->items[i + 1];
    if (!write_file(AT_FDCWD, file, value) && !(optional && errno == ENOENT)) {
      launch_failed(FATAL, "cannot set %s to %s: %m", file, value);
    }
  }
}

void cgroups_create(const struct request *request) {
  cgroup_create(request->cgroup);
  for (size_t i = 0; i < request->v1_cgroups.count; i++) {
    cgroup_create(request->v1_cgroups.items[i]);
  }
  set_limits(&request->limits, false);
  set_limits(&request->optional_limits, true);
}

// Moving a lone thread, which only v1 offers, is the cheaper way.
static void enter(const char *path) {
  int cgroup = open(path, O_DIRECTORY | O_CLOEXEC);
  if (!write_file(cgroup, "tasks", "0") && !write_file(cgroup, "cgroup.procs", "0")) {
    launch_failed(RETRY, "cannot enter the cgroup %s: %m", path);
  }
  close(cgroup);
}

// Like fork. The child is in `cgroup` if it could start there, and must call cgroups_enter.
pid_t cgroup_fork(const struct request *request) {
  if (!request->cgroup) return fork();
  int cgroup = open(request->cgroup, O_DIRECTORY | O_CLOEXEC);
  pid_t child = fork_into(cgroup);
  close(cgroup);
  started_inside = child == 0;
  return child < 0 ? fork() : child;
}

void cgroups_enter(const struct request *request) {
  if (request->cgroup && !started_inside) enter(request->cgroup);
  for (size_t i = 0; i < request->v1_cgroups.count; i++) enter(request->v1_cgroups.items[i]);
}

bool cgroup_saw_oom(const char *path) {
  const char *files[] = {"memory.events", "memory.oom_control"};
  for (size_t i = 0; i < 2; i++) {
    char name[PATH_MAX], text[512], *count;
    snprintf(name, sizeof name, "%s/%s", path, files[i]);
    if (read_file(name, text, sizeof text) && (count = strstr(text, "\noom_kill "))) {
      return count[strlen("\noom_kill ")] != '0';
    }
  }
  return false;
}

static int kill_members(const char *path, const struct stat *status, int type, struct FTW *walk) {
  (void)status, (void)walk;
  if (type != FTW_D) return 0;
  char name[PATH_MAX];
  snprintf(name, sizeof name, "%s/cgroup.procs", path);
  FILE *members = fopen(name, "re");
  if (!members) return 0;
  for (pid_t pid; fscanf(members, "%d", &pid) == 1;) {
    if (pid > 0) kill(pid, SIGKILL);
  }
  fclose(members);
  return 0;
}

void cgroup_kill(const char *path) {
  int cgroup = open(path, O_DIRECTORY | O_CLOEXEC);
  if (cgroup < 0) return;
  if (!write_file(cgroup, "cgroup.kill", "1")) {
    // Frozen processes cannot fork faster than they are killed.
    write_file(cgroup, "freezer.state", "FROZEN");
    nftw(path, kill_members, OPEN_FOLDERS, FTW_PHYS);
    write_file(cgroup, "freezer.state", "THAWED");
  }
  close(cgroup);
}

static int remove_folder(const char *path, const struct stat *status, int type, struct FTW *walk) {
  (void)status, (void)walk;
  if (type == FTW_DP) rmdir(path);
  return 0;
}

// Kills what is inside, and removes the cgroups that the task made too. The kernel removes only
// an empty cgroup, so success proves that nothing is left.
bool cgroup_remove(const char *path) {
  for (int tries = 0; rmdir(path) < 0 && errno != ENOENT; tries++) {
    if (tries == REMOVE_TRIES) return false;
    if (tries > 0) usleep(REMOVE_PAUSE_US);
    cgroup_kill(path);
    nftw(path, remove_folder, OPEN_FOLDERS, FTW_PHYS | FTW_DEPTH);
  }
  return true;
}
