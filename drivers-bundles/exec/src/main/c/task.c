// Starts the task's program or a command beside it, and kills what they leave behind.
#include "shim.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#define PARENT_FIELD 4
#define BUSY_TRIES 50
#define BUSY_PAUSE_US 2000

// A downloaded or rendered program seldom has the mode for it. The host's files are left alone.
static void make_executable(const char *allocation, const char *relative) {
  int handle = open_beneath(allocation, relative);
  int file = is_plain_file(handle) ? reopen(handle, O_RDONLY) : -1;
  struct stat status;
  if (fstat(file, &status) == 0 && (status.st_mode & 0555) != 0555) {
    fchmod(file, (status.st_mode & 0777) | 0555);
  }
  close(file);
  close(handle);
}

// The first that can be run; failing that, the first that exists, for the error that it gives.
static char *find_program(const struct request *request) {
  char *existing = NULL;
  size_t root = strlen(request->allocation);
  for (size_t i = 0; i < request->programs.count; i++) {
    char *path = request->programs.items[i];
    struct stat status;
    if (stat(path, &status) < 0 || !S_ISREG(status.st_mode)) continue;
    if (!request->root && strncmp(path, request->allocation, root) == 0 && path[root] == '/') {
      make_executable(request->allocation, path + root);
    }
    if (access(path, X_OK) == 0) return path;
    if (!existing) existing = path;
  }
  if (existing) return existing;
  launch_failed(FATAL, "the command \"%s\" was not found%s", request->command,
                strchr(request->command, '/') ? "" : " in local/, the task's folder or the PATH");
}

// With no value of its own, a task still should not share the agent's protection.
static void adjust_oom_score(const char *value) {
  if (!write_file(AT_FDCWD, "/proc/self/oom_score_adj", value ? value : "0") && value) {
    launch_failed(FATAL, "cannot set oom_score_adj to %s: %m", value);
  }
}

static const char *explain(int error) {
  switch (error) {
    case ENOENT: return "its interpreter is missing (check the #! line and its line ending)";
    case ENOEXEC: return "it is neither a program for this machine nor a script with a #! line";
    default: return strerror(error);
  }
}

static void leave_group(enum role role, int terminal) {
  if (role != TERMINAL_COMMAND) {
    setpgid(0, 0);
  } else if (setsid() < 0 || ioctl(terminal, TIOCSCTTY, 0) < 0) {
    launch_failed(RETRY, "cannot take the terminal: %m");
  }
}

// A command is looked for as a shell of the task would. Returns only if the program cannot run.
static void run(struct request *request, enum role role) {
  char *no_variables[] = {NULL}, **args = request->args.items;
  environ = request->env.count ? request->env.items : no_variables;
  // A file that the agent has just written stays busy while one of its forks holds it open.
  for (int tries = 0; tries < BUSY_TRIES; tries++) {
    (role == MAIN ? execv : execvp)(args[0], args);
    if (errno != ETXTBSY) break;
    usleep(BUSY_PAUSE_US);
  }
}

// The task's folder is its root, so it must be open to its user, and the secrets then to it alone.
static void furnish_sandbox(const struct request *request) {
  user_take_folder(request->allocation, request->secrets, 0700);
  user_take_folder(request->allocation, request->root, 0755);
  for (size_t i = 0; i < request->own_programs.count; i++) {
    make_executable(request->allocation, request->own_programs.items[i]);
  }
}

static _Noreturn void become_task(struct request *request, enum role role, int streams[3],
                                  pid_t parent) {
  cgroups_enter(request);
  leave_group(role, streams[0]);
  adjust_oom_score(request->oom_score_adj);
  user_find(request);
  if (role == MAIN && request->root) furnish_sandbox(request);
  sandbox_enter(request, streams);
  if (role == MAIN) request->args.items[0] = find_program(request);
  user_become(request, streams);
  if (chdir(request->work_dir) < 0) {
    launch_failed(FATAL, "cannot enter the working directory %s: %m", request->work_dir);
  }
  // After the change of user, which would clear it. A parent outside the namespace shows as 0.
  if (prctl(PR_SET_PDEATHSIG, SIGKILL) < 0 || getppid() != (request->private_pids ? 0 : parent)) {
    _exit(127);
  }

  int answer = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3);
  for (int i = 0; i < 3; i++) dup2(streams[i], i);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  run(request, role);
  int error = errno;
  dup2(answer, STDOUT_FILENO);
  launch_failed(error == ENOMEM || error == EAGAIN || error == ETXTBSY ? RETRY : FATAL,
                "cannot run %s: %s", request->args.items[0],
                role != MAIN && error == ENOENT ? "it was not found" : explain(error));
}

// Returns once the program runs. If it cannot, `failure` gets the answer for the driver.
pid_t task_start(struct request *request, enum role role, int streams[3],
                 char failure[ANSWER_CAPACITY]) {
  int report[2];
  if (pipe2(report, O_CLOEXEC) < 0) launch_failed(RETRY, "cannot make a pipe: %m");
  pid_t parent = getpid(), task = sandbox_fork(request);
  if (task < 0) launch_failed(RETRY, "cannot fork: %m");
  if (task == 0) {
    dup2(report[1], STDOUT_FILENO);
    become_task(request, role, streams, parent);
  }
  read_report(report, failure);
  return task;
}

// As subreaper the shim inherits the children of each one that dies, so repeating this ends all.
void task_kill_children(void) {
  DIR *processes = opendir("/proc");
  if (!processes) return;
  unsigned long long shim = (unsigned long long)getpid(), parent;
  for (struct dirent *entry; (entry = readdir(processes));) {
    pid_t pid = atoi(entry->d_name);
    if (pid > 0 && process_field(pid, PARENT_FIELD, &parent) && parent == shim) kill(pid, SIGKILL);
  }
  closedir(processes);
}
