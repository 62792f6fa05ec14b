// The task's cgroup, in the unified hierarchy or under the v1 freezer.
#include "shim.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <linux/sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define OPEN_FOLDERS 8
#define REMOVE_TRIES 200
#define REMOVE_PAUSE_US 10000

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

// Like fork, with the child in a new cgroup if there is a path.
pid_t cgroup_fork(const char *path) {
  if (!path) return fork();
  int cgroup = mkdir(path, 0755) == 0 ? open(path, O_DIRECTORY | O_CLOEXEC) : -1;
  if (cgroup < 0) launch_failed(RETRY, "cannot make the cgroup %s: %m", path);
  pid_t child = fork_into(cgroup);
  if (child < 0 && (child = fork()) == 0) {
    // Moving a lone thread, which only v1 offers, is the cheaper way.
    if (!write_file(cgroup, "tasks", "0") && !write_file(cgroup, "cgroup.procs", "0")) {
      launch_failed(RETRY, "cannot enter the cgroup %s: %m", path);
    }
  }
  close(cgroup);
  return child;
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
