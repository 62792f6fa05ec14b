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
  char *memory_cgroup;
  struct list v1_cgroups, limits, optional_limits;
  char *network, *hostname, *root, *secrets, *private_pids, *private_ipc, *capabilities;
  struct list mounts, devices, own_programs;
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
void read_report(const int pipe[2], char answer[ANSWER_CAPACITY]);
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

void cgroups_create(const struct request *request);
void cgroup_create(const char *path);
pid_t cgroup_fork(const struct request *request);
void cgroups_enter(const struct request *request);
bool cgroup_saw_oom(const char *path);
void cgroup_kill(const char *path);
bool cgroup_remove(const char *path);

// user.c

void user_find(struct request *request);
void user_take_folder(const char *allocation, const char *relative, mode_t mode);
void user_become(const struct request *request, const int streams[3]);

// privileges.c

void privileges_limit(unsigned long long mask);
void privileges_keep(unsigned long long mask);

// mounts.c

enum { READ_ONLY = 1, NO_SETUID = 2, NO_DEVICES = 4, NO_PROGRAMS = 8 };  // as the kernel has them

int mount_copy(int folder, const char *path, int lookup);
int mount_new(const char *type, unsigned flags, const char *const *options);
int mount_scratch(unsigned flags);
void mounts_seal(void);
bool mount_restrict(int tree, unsigned flags, unsigned long propagation);
bool mount_onto(int tree, int folder, const char *name);
int mount_parent(int root, char *path);
void mount_beneath(int root, int tree, const char *target);

// root.c

void root_build(const struct request *request, int terminals);
void root_amend(const struct request *request);

// sandbox.c

void sandbox_build(const struct request *request);
pid_t sandbox_fork(const struct request *request);
void sandbox_enter(const struct request *request, int streams[3]);
int sandbox_open_terminal(int flags);
void sandbox_release(void);

// task.c

enum role { MAIN, COMMAND, TERMINAL_COMMAND };

pid_t task_start(struct request *request, enum role role, int streams[3],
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
