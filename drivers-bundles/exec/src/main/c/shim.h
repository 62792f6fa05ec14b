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
void list_add(struct list *list, char *item);

// record.c: the attempt's record, and the answer to the launch.

#define ANSWER_CAPACITY 1100
#define OUTCOME_CAPACITY 32

enum verdict { FATAL, RETRY };

void record_claim(const struct request *request);
bool record_append(const char *line);
void record_sync(void);
void describe_exit(int status, char outcome[OUTCOME_CAPACITY]);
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

void user_become(struct request *request, const int streams[3]);

// task.c

enum role { MAIN, COMMAND, TERMINAL_COMMAND };

pid_t task_start(struct request *request, enum role role, const int streams[3],
                 char failure[ANSWER_CAPACITY]);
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

// frames.c

// The longest argument that the kernel takes.
#define FRAME_CAPACITY (128 * 1024)

enum {
  FRAME_WORD = 'w', FRAME_TERMINAL = 't', FRAME_START = 's',
  FRAME_INPUT = '0', FRAME_INPUT_END = 'e', FRAME_SIZE = 'z',
  FRAME_STDOUT = '1', FRAME_STDERR = '2', FRAME_OUTCOME = 'x',
};

struct frame {
  char kind;
  size_t size;
  char data[FRAME_CAPACITY + 1];  // with a NUL after it
};

bool frame_read(int connection, struct frame *frame);
bool frame_write(int connection, char kind, const char *data, size_t size);

// relay.c

_Noreturn void relay(struct request *request, int connection);

// supervisor.c

void supervise(struct request *request);
int supervisor_deaths(void);
struct request *supervisor_running(void);
void supervisor_signal(int signal);
void supervisor_stop(int signal, long long timeout_ms);
