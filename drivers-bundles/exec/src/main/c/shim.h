// The supervisor of one task. docs/shim.md describes its protocol and files.
#pragma once
#define _GNU_SOURCE
#include <poll.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

#define VERSION "1"

// request.c: what the driver asks for.

struct list {
  char **items;  // ends with NULL, unless it is empty
  size_t count;
};

struct request {
  char *attempt, *cgroup, *allocation, *work_dir, *command, *user, *oom_score_adj;
  char *log_folder, *log_prefix, *log_files, *log_bytes;
  struct list programs, args, env, user_variables, denied_uids, denied_gids;
};

void request_read(struct request *request);
void request_forget(struct request *request);
void list_add(struct list *list, char *item);

// record.c: the attempt's record, and the answer to the launch.

enum verdict { FATAL, RETRY };

void record_claim(const struct request *request);
bool record_append(const char *line);
void record_sync(void);
void launch_answer(const char *answer);
_Noreturn void launch_failed(enum verdict verdict, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// files.c

bool write_all(int fd, const char *data, size_t size);
bool write_file(int folder, const char *name, const char *text);
bool read_file(const char *path, char *text, size_t capacity);
int open_beneath(const char *root, const char *relative);
int reopen(int handle, int flags);
bool is_plain_file(int handle);
bool process_field(pid_t pid, int field, unsigned long long *value);

// cgroup.c

pid_t cgroup_fork(const char *path);
void cgroup_kill(const char *path);
bool cgroup_remove(const char *path);

// user.c

void user_become(struct request *request, const int output[2]);

// task.c

pid_t task_start(struct request *request, const int output[2], char *failure, size_t capacity);
void task_kill_children(void);

// logs.c

struct log {
  int pipe, file;  // -1 when closed
  char *stem;      // PREFIX.stdout. or PREFIX.stderr.
  long long index, size;
  bool widened;
};

void logs_configure(const struct request *request);
int log_open(struct log *log, const char *prefix, const char *stream);
size_t log_pump(struct log *log);
void log_drain(struct log *log);

// control.c: the socket.

#define MAX_CLIENTS 32
#define CONTROL_FDS (1 + MAX_CLIENTS)

void control_listen(const char *attempt);
size_t control_watch(struct pollfd *fds);
void control_serve(const struct pollfd *fds);
bool control_announce(const char *outcome);
void control_close(void);

// supervisor.c

void supervise(struct request *request);
void supervisor_signal(int signal);
void supervisor_stop(int signal, long long timeout_ms);
