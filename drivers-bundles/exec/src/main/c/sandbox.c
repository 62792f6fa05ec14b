// A task's namespaces. A keeper builds them and stays as their first process, so the task is an
// ordinary one that signals can end. The task and each command then enter them in the same way.
#include "shim.h"

#include <fcntl.h>
#include <linux/keyctl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define CALL_CLOSE_RANGE 436
#define FIRST_UNKEPT 6

// Descriptors; -1 where the task shares the host's.
static int network = -1, mounts = -1, ipc = -1, pids = -1, terminals = -1;
static int host_pids = -1;

static int open_namespace(pid_t pid, const char *kind) {
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/ns/%s", pid, kind);
  int fd = open(path, O_RDONLY | O_CLOEXEC);
  if (fd < 0) launch_failed(RETRY, "cannot open the task's %s namespace: %m", kind);
  return fd;
}

static void join(int namespace, int type, const char *kind) {
  if (namespace >= 0 && setns(namespace, type) < 0) {
    launch_failed(FATAL, "cannot enter the %s namespace: %m", kind);
  }
}

static _Noreturn void keep(const struct request *request) {
  join(network, CLONE_NEWNET, "network");
  if (request->private_ipc && unshare(CLONE_NEWIPC) < 0) {
    launch_failed(RETRY, "cannot make an ipc namespace: %m");
  }
  root_build(request, terminals);
  privileges_limit(0);
  privileges_keep(0);
  prctl(PR_SET_NAME, "davit-keeper");
  prctl(PR_SET_DUMPABLE, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  signal(SIGCHLD, SIG_IGN);  // the kernel then reaps the orphans that come to it
  // This fails if the shim died too early for the signal above.
  if (!write_all(STDOUT_FILENO, "ok", 2) || syscall(CALL_CLOSE_RANGE, 0, ~0U, 0) < 0) _exit(127);
  for (;;) pause();
}

static pid_t start_keeper(const struct request *request) {
  int report[2];
  if (pipe2(report, O_CLOEXEC) < 0) launch_failed(RETRY, "cannot make a pipe: %m");
  if (request->private_pids && unshare(CLONE_NEWPID) < 0) {
    launch_failed(RETRY, "cannot make a pid namespace: %m");
  }
  pid_t keeper = fork();
  if (keeper < 0) launch_failed(RETRY, "cannot fork: %m");
  if (keeper == 0) {
    close(report[0]);
    dup2(report[1], STDOUT_FILENO);
    keep(request);
  }
  join(host_pids, CLONE_NEWPID, "host's pid");
  char answer[ANSWER_CAPACITY];
  read_report(report, answer);
  if (strcmp(answer, "ok") == 0) return keeper;
  launch_failed(answer[0] == 'f' ? FATAL : RETRY, "%s",
                answer[0] ? answer + strlen("fatal ") : "the task's sandbox could not be built");
}

void sandbox_build(const struct request *request) {
  if (request->network && (network = open(request->network, O_RDONLY | O_CLOEXEC)) < 0) {
    launch_failed(RETRY, "cannot open the network namespace %s: %m", request->network);
  }
  if (!request->root) return;
  terminals = mount_new("devpts", NO_PROGRAMS, (const char *[]){"ptmxmode", "666", NULL});
  if (request->private_pids) host_pids = open_namespace(getpid(), "pid");
  pid_t keeper = start_keeper(request);
  mounts = open_namespace(keeper, "mnt");
  if (request->private_ipc) ipc = open_namespace(keeper, "ipc");
  if (request->private_pids) pids = open_namespace(keeper, "pid");
}

pid_t sandbox_fork(const struct request *request) {
  join(pids, CLONE_NEWPID, "pid");
  pid_t child = cgroup_fork(request);
  if (child != 0) join(host_pids, CLONE_NEWPID, "host's pid");
  return child;
}

// Through /proc/self/fd, any of the shim's descriptors would be a way back to the host.
static void keep_only(int streams[3]) {
  int copies[3];
  for (int i = 0; i < 3; i++) {
    struct stat status;
    bool is_null =
        fstat(streams[i], &status) == 0 && S_ISCHR(status.st_mode) && !isatty(streams[i]);
    copies[i] =
        fcntl(is_null ? open("/dev/null", O_RDWR | O_CLOEXEC) : streams[i], F_DUPFD, FIRST_UNKEPT);
  }
  for (int i = 0; i < 3; i++) streams[i] = dup3(copies[i], 3 + i, O_CLOEXEC);
  if (streams[0] < 0 || streams[1] < 0 || streams[2] < 0 ||
      syscall(CALL_CLOSE_RANGE, FIRST_UNKEPT, ~0U, 0) < 0) {
    launch_failed(RETRY, "cannot set up the standard streams: %m");
  }
}

void sandbox_enter(const struct request *request, int streams[3]) {
  join(network, CLONE_NEWNET, "network");
  if (request->hostname && (unshare(CLONE_NEWUTS) < 0 ||
                            sethostname(request->hostname, strlen(request->hostname)) < 0)) {
    launch_failed(FATAL, "cannot take the hostname %s: %m", request->hostname);
  }
  if (!request->root) {
    if (request->mounts.count) root_amend(request);
    return;
  }
  prctl(PR_SET_DUMPABLE, 0);
  syscall(SYS_keyctl, KEYCTL_JOIN_SESSION_KEYRING, NULL);  // leaves the agent's keys behind
  join(ipc, CLONE_NEWIPC, "ipc");
  join(mounts, CLONE_NEWNS, "mount");
  keep_only(streams);
}

int sandbox_open_terminal(int flags) {
  return terminals < 0 ? open("/dev/ptmx", flags) : openat(terminals, "ptmx", flags);
}

// The task's mounts must be gone before anyone hears that it has ended.
void sandbox_release(void) { close(mounts); }
