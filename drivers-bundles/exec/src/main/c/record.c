// The record of an attempt: lines that are only appended, each valid once its newline is there.
#include "shim.h"

#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define START_TIME_FIELD 22

static int record = -1;
static off_t length;

// A line that was written in part is overwritten by the next try.
bool record_append(const char *line) {
  ssize_t size = (ssize_t)strlen(line);
  if (pwrite(record, line, (size_t)size, length) != size) return false;
  length += size;
  return true;
}

void record_sync(void) { fsync(record); }

void describe_exit(int status, char outcome[OUTCOME_CAPACITY]) {
  if (WIFSIGNALED(status)) {
    snprintf(outcome, OUTCOME_CAPACITY, "signal %d\n", WTERMSIG(status));
  } else {
    snprintf(outcome, OUTCOME_CAPACITY, "exit %d\n", WEXITSTATUS(status));
  }
}

static void describe_self(char *text, size_t capacity, const char *cgroup) {
  char boot[64], session[64];
  unsigned long long started;
  if (!read_file("/proc/sys/kernel/random/boot_id", boot, sizeof boot) ||
      !process_field(getpid(), START_TIME_FIELD, &started)) {
    launch_failed(FATAL, "cannot read /proc: %m");
  }
  // Unlike a session's id, the name of its scheduler group is never used twice.
  if (!read_file("/proc/self/autogroup", session, sizeof session)) session[0] = '\0';
  boot[strcspn(boot, "\n")] = session[strcspn(session, " \n")] = '\0';
  snprintf(text, capacity,
           "version " VERSION "\nboot %s\npid %d\nstarted %llu\nautogroup %s\ncgroup %s\n", boot,
           getpid(), started, session, cgroup ? cgroup : "");
}

static bool record_cgroups(const struct request *request) {
  char line[PATH_MAX + 32];
  for (size_t i = 0; i < request->v1_cgroups.count; i++) {
    snprintf(line, sizeof line, "cgroup.%zu %s\n", i + 1, request->v1_cgroups.items[i]);
    if (!record_append(line)) return false;
  }
  if (!request->memory_cgroup) return true;
  snprintf(line, sizeof line, "memory %s\n", request->memory_cgroup);
  return record_append(line);
}

// Renaming the ticket is the point of no return: a driver that deleted it first has won.
void record_claim(const struct request *request) {
  char ticket[NAME_MAX], claimed[NAME_MAX], text[PATH_MAX + 256];
  snprintf(ticket, sizeof ticket, "%s.ticket", request->attempt);
  snprintf(claimed, sizeof claimed, "%s.record", request->attempt);
  describe_self(text, sizeof text, request->cgroup);
  record = open(ticket, O_WRONLY | O_CLOEXEC);
  if (record < 0 || !record_append(text) || !record_cgroups(request) ||
      rename(ticket, claimed) < 0) {
    launch_failed(RETRY, "cannot record the task's start: %m");
  }
}

// All that a child says on the pipe before it closes it, ends or runs a program.
void read_report(const int pipe[2], char answer[ANSWER_CAPACITY]) {
  close(pipe[1]);
  size_t size = 0;
  for (ssize_t got; (got = read(pipe[0], answer + size, ANSWER_CAPACITY - 1 - size)) > 0;) {
    size += (size_t)got;
  }
  answer[size] = '\0';
  close(pipe[0]);
}

void launch_answer(const char *answer) {
  write_all(STDOUT_FILENO, answer, strlen(answer));
  dup2(STDIN_FILENO, STDOUT_FILENO);
}

// Also called in the task's own process, until the program replaces it.
void launch_failed(enum verdict verdict, const char *format, ...) {
  char message[1024];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  dprintf(STDOUT_FILENO, "%s %s", verdict == FATAL ? "fatal" : "retry", message);
  if (getsid(0) == getpid()) control_close();
  _exit(127);
}
