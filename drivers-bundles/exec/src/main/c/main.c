// Leaves the agent behind: its session, its descriptors and its signal settings.
#include "shim.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

static void close_inherited(void) {
#ifdef SYS_close_range
  if (syscall(SYS_close_range, 3, ~0U, 0) == 0) return;
#endif
  DIR *open_files = opendir("/proc/self/fd");
  if (!open_files) launch_failed(FATAL, "cannot read /proc: %m");
  for (struct dirent *entry; (entry = readdir(open_files));) {
    int fd = atoi(entry->d_name);
    if (fd > 2 && fd != dirfd(open_files)) close(fd);
  }
  closedir(open_files);
}

// The shim blocks every signal and ignores none, as ignoring would pass on to the task.
static void reset_signals(void) {
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, NULL);
  // The C library refuses to touch its own signals, which posix_spawn leaves ignored.
  const unsigned long default_action[8] = {0};
  for (int number = 1; number < NSIG; number++) {
    syscall(SYS_rt_sigaction, number, default_action, NULL, NSIG / 8);
  }
}

// The agent's child only passes the answer on and ends, so the agent keeps no child.
static void detach(void) {
  int answer[2];
  if (pipe2(answer, O_CLOEXEC) < 0) launch_failed(RETRY, "cannot make a pipe: %m");
  pid_t shim = fork();
  if (shim < 0) launch_failed(RETRY, "cannot fork: %m");
  if (shim > 0) {
    close(answer[1]);
    char text[4096];
    for (ssize_t size; (size = read(answer[0], text, sizeof text)) > 0;) {
      write_all(STDOUT_FILENO, text, (size_t)size);
    }
    _exit(0);
  }
  int null = open("/dev/null", O_RDWR);
  if (null < 0 || setsid() < 0 || prctl(PR_SET_CHILD_SUBREAPER, 1) < 0) {
    launch_failed(RETRY, "cannot detach from the agent: %m");
  }
  prctl(PR_SET_NAME, "davit-shim");
  dup2(null, STDIN_FILENO);
  dup2(answer[1], STDOUT_FILENO);
  dup2(null, STDERR_FILENO);
  close(null);
  close(answer[0]);
  close(answer[1]);
}

int main(int argc, char **argv) {
  reset_signals();
  if (argc == 3 && strcmp(argv[1], "remove-cgroup") == 0) return cgroup_remove(argv[2]) ? 0 : 1;
  if (argc != 3 || strcmp(argv[1], "run") != 0) {
    fputs("This program is started by Davit's exec driver.\n", stderr);
    return 2;
  }
  close_inherited();
  static struct request request;
  request.attempt = argv[2];
  request_read(&request);
  detach();
  supervise(&request);
  return 0;
}
