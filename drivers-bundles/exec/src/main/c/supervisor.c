// The life of a task: one loop that sleeps until output, a death, a request or the stop deadline.
#include "shim.h"

#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define RECORD_RETRY_MS 1000
#define SYNC_DELAY_MS 500

enum { DEATHS, OUT, ERR, CONTROL };

static enum { RUNNING, STOPPING, KILLED, CLEARING, ENDED } phase;
static pid_t task;
static struct request *request;
static long long deadline_ms;
static int deaths;
static struct log logs[2];
static char outcome[OUTCOME_CAPACITY];

static long long now_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000LL + now.tv_nsec / 1000000;
}

// In a fork, it tells of that fork's children.
int supervisor_deaths(void) { return deaths; }

struct request *supervisor_running(void) { return phase < KILLED ? request : NULL; }

// Until the task is reaped, its pid cannot belong to another.
void supervisor_signal(int signal) {
  if (phase < CLEARING) kill(task, signal);
}

void supervisor_stop(int signal, long long timeout_ms) {
  if (phase != RUNNING) return;
  phase = STOPPING;
  deadline_ms = now_ms() + timeout_ms;
  kill(task, signal);
}

static void kill_task(void) {
  if (request->cgroup) cgroup_kill(request->cgroup);
  kill(-task, SIGKILL);
  kill(task, SIGKILL);
}

static void note_exit(int status) {
  // A task that went on well without the process that was killed did not end for lack of memory.
  bool starved = status != 0 && phase == RUNNING && request->memory_cgroup &&
                 cgroup_saw_oom(request->memory_cgroup);
  phase = CLEARING;
  if (outcome[0]) return;
  describe_exit(status, outcome);
  if (starved) strcpy(strchr(outcome, '\n'), " oom\n");
}

static void reap(void) {
  struct signalfd_siginfo ignored;
  if (read(deaths, &ignored, sizeof ignored) < 0) return;
  for (;;) {
    siginfo_t dead = {0};
    if (waitid(P_ALL, 0, &dead, WEXITED | WNOHANG | WNOWAIT | __WALL) < 0) {
      phase = ENDED;  // no child, so no descendant
      return;
    }
    if (dead.si_pid == 0) break;
    bool is_task = dead.si_pid == task && phase < CLEARING;
    // Before reaping, while the group's id is certain to be the task's.
    if (is_task) kill(-task, SIGKILL);
    int status = 0;
    waitpid(dead.si_pid, &status, __WALL);
    if (is_task) note_exit(status);
  }
  if (phase == CLEARING) {
    if (request->cgroup) cgroup_kill(request->cgroup);
    task_kill_children();
  }
}

static int time_left(void) {
  if (phase != STOPPING) return -1;
  long long left = deadline_ms - now_ms();
  return left < 0 ? 0 : left > INT_MAX ? INT_MAX : (int)left;
}

static void step(int timeout_ms) {
  struct pollfd fds[CONTROL + CONTROL_FDS] = {
      [DEATHS] = {.fd = deaths, .events = POLLIN},
      [OUT] = {.fd = phase == ENDED ? -1 : logs[0].pipe, .events = POLLIN},
      [ERR] = {.fd = phase == ENDED ? -1 : logs[1].pipe, .events = POLLIN},
  };
  if (poll(fds, CONTROL + control_watch(fds + CONTROL), timeout_ms) < 0) return;
  if (fds[OUT].revents) log_pump(&logs[0]);
  if (fds[ERR].revents) log_pump(&logs[1]);
  if (fds[DEATHS].revents) reap();
  control_serve(fds + CONTROL);
  if (time_left() == 0) {
    phase = KILLED;
    kill_task();
  }
}

static void start(void) {
  sigset_t child;
  sigemptyset(&child);
  sigaddset(&child, SIGCHLD);
  deaths = signalfd(-1, &child, SFD_CLOEXEC | SFD_NONBLOCK);
  if (deaths < 0) launch_failed(RETRY, "cannot watch the task: %m");
  // The socket comes first, so that whoever finds the record can connect.
  control_listen(request->attempt);
  record_claim(request);
  logs_configure(request);
  int streams[3] = {STDIN_FILENO};
  streams[1] = log_open(&logs[0], request->log_prefix, "stdout");
  streams[2] = log_open(&logs[1], request->log_prefix, "stderr");
  sandbox_build(request);
  cgroups_create(request);

  char answer[ANSWER_CAPACITY];
  task = task_start(request, MAIN, streams, answer);
  if (answer[0]) {
    strcpy(outcome, "unstarted\n");
  } else {
    snprintf(answer, sizeof answer, "task %d\n", task);
    record_append(answer);
  }
  launch_answer(answer);
  close(streams[1]);
  close(streams[2]);
}

static void finish(void) {
  sandbox_release();
  if (request->cgroup) cgroup_remove(request->cgroup);
  for (size_t i = 0; i < request->v1_cgroups.count; i++) {
    cgroup_remove(request->v1_cgroups.items[i]);
  }
  log_drain(&logs[0]);
  log_drain(&logs[1]);
  // While the disk refuses the outcome, the shim stays to tell it.
  while (!record_append(outcome)) {
    control_announce(outcome);
    step(RECORD_RETRY_MS);
  }
  bool heard = control_announce(outcome);
  control_close();
  // An agent that hears the outcome journals it, and one that reads it soon ends the shim. Failing
  // both, the record must outlast a power cut.
  if (!heard) {
    poll(NULL, 0, SYNC_DELAY_MS);
    record_sync();
  }
}

void supervise(struct request *wanted) {
  request = wanted;
  start();
  while (phase != ENDED) step(time_left());
  finish();
}
