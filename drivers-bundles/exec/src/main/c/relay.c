// Runs one command inside the task. A fork of the shim carries its streams over the connection,
// and kills all that the command started once either of the two ends.
#include "shim.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#define CHUNK (32 * 1024)
#define MOST_CHUNKS_IN_A_PIPE 64

enum { CONNECTION = 3, DEATHS, WATCHED };

static int connection;
static int streams[3] = {-1, -1, -1};  // our ends of the command's three; -1 when closed
static bool terminal;
static struct frame input;
static size_t input_left;  // of the frame, which the command has yet to take
static char last_typed = '\n';

static void read_command(struct request *request) {
  request->args.count = 0;
  while (frame_read(connection, &input)) {
    if (input.kind == FRAME_WORD) {
      list_add(&request->args, strdup(input.data));
    } else if (input.kind == FRAME_TERMINAL) {
      terminal = true;
    } else if (input.kind == FRAME_START && request->args.count > 0) {
      return;
    }
  }
  launch_failed(FATAL, "the command was cut short, or is too long");
}

static void open_terminal(struct request *request, int theirs[3]) {
  int unlocked = 0, flags = O_RDWR | O_NOCTTY | O_CLOEXEC;
  int ours = sandbox_open_terminal(flags);
  if (ours < 0 || ioctl(ours, TIOCSPTLCK, &unlocked) < 0 ||
      (theirs[0] = ioctl(ours, TIOCGPTPEER, flags)) < 0) {
    launch_failed(RETRY, "cannot open a terminal: %m");
  }
  ioctl(ours, TIOCSWINSZ, &(struct winsize){.ws_row = 24, .ws_col = 80});
  theirs[1] = theirs[2] = theirs[0];
  streams[1] = ours;
  streams[0] = fcntl(ours, F_DUPFD_CLOEXEC, 0);
  for (size_t i = 0; i < request->env.count; i++) {
    if (strncmp(request->env.items[i], "TERM=", 5) == 0) return;
  }
  list_add(&request->env, "TERM=xterm");
}

static void open_pipes(int theirs[3]) {
  for (int i = 0; i < 3; i++) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) < 0) launch_failed(RETRY, "cannot make a pipe: %m");
    theirs[i] = ends[i != STDIN_FILENO];
    streams[i] = ends[i == STDIN_FILENO];
  }
}

static void close_stream(int stream) {
  close(streams[stream]);
  streams[stream] = -1;
}

// Gives whether there may be more at once.
static bool pass_output(int stream) {
  static char chunk[CHUNK];
  ssize_t size = read(streams[stream], chunk, sizeof chunk);
  if (size == 0 || (size < 0 && errno != EAGAIN)) close_stream(stream);
  char kind = stream == STDOUT_FILENO ? FRAME_STDOUT : FRAME_STDERR;
  return size > 0 && frame_write(connection, kind, chunk, (size_t)size);
}

static void pass_input(bool hung_up) {
  ssize_t size = write(streams[0], input.data + input.size - input_left, input_left);
  if (size > 0) {
    input_left -= (size_t)size;
    last_typed = input.data[input.size - input_left - 1];
  } else if (errno != EAGAIN || hung_up) {
    input_left = 0;
  }
}

static void end_input(void) {
  struct termios settings;
  if (!terminal || tcgetattr(streams[0], &settings) < 0) {
    close_stream(STDIN_FILENO);
    return;
  }
  // In the middle of a line, the first one only hands that line over.
  input_left = input.size = last_typed == '\n' || last_typed == '\r' ? 1 : 2;
  memset(input.data, settings.c_cc[VEOF], input.size);
}

static void obey(void) {
  struct winsize size = {0};
  if (input.kind == FRAME_INPUT && streams[0] >= 0) {
    input_left = input.size;
  } else if (input.kind == FRAME_INPUT_END) {
    end_input();
  } else if (input.kind == FRAME_SIZE && terminal &&
             sscanf(input.data, "%hu %hu", &size.ws_row, &size.ws_col) == 2) {
    ioctl(streams[0], TIOCSWINSZ, &size);
  }
}

// Gives whether the command ended before the connection did.
static bool carry(pid_t command, int *status) {
  for (;;) {
    struct pollfd fds[WATCHED] = {
        [STDIN_FILENO] = {.fd = input_left ? streams[0] : -1, .events = POLLOUT},
        [STDOUT_FILENO] = {.fd = streams[1], .events = POLLIN},
        [STDERR_FILENO] = {.fd = streams[2], .events = POLLIN},
        [CONNECTION] = {.fd = connection, .events = input_left ? 0 : POLLIN},
        [DEATHS] = {.fd = supervisor_deaths(), .events = POLLIN},
    };
    if (poll(fds, WATCHED, -1) < 0) continue;
    if (fds[CONNECTION].revents & (POLLHUP | POLLERR)) return false;
    if (fds[CONNECTION].revents) {
      if (!frame_read(connection, &input)) return false;
      obey();
    }
    if (fds[STDIN_FILENO].revents) pass_input(fds[STDIN_FILENO].revents & POLLHUP);
    if (fds[STDOUT_FILENO].revents) pass_output(STDOUT_FILENO);
    if (fds[STDERR_FILENO].revents) pass_output(STDERR_FILENO);
    struct signalfd_siginfo death;
    if (fds[DEATHS].revents && read(fds[DEATHS].fd, &death, sizeof death) > 0) {
      for (pid_t dead; (dead = waitpid(-1, status, WNOHANG | __WALL)) > 0;) {
        if (dead == command) return true;
      }
    }
  }
}

static void kill_all(const char *cgroup) {
  if (cgroup) cgroup_kill(cgroup);
  for (pid_t dead; (dead = waitpid(-1, NULL, WNOHANG | __WALL)) >= 0;) {
    if (dead > 0) continue;
    task_kill_children();
    waitpid(-1, NULL, __WALL);
  }
  if (cgroup) cgroup_remove(cgroup);
}

static pid_t start(struct request *request) {
  int theirs[3];
  if (terminal) {
    open_terminal(request, theirs);
  } else {
    open_pipes(theirs);
  }
  // A cgroup inside the task's tells the command's processes from the task's own.
  if (request->cgroup &&
      asprintf(&request->cgroup, "%s/command-%d", request->cgroup, getpid()) < 0) {
    launch_failed(RETRY, "out of memory");
  }
  cgroup_create(request->cgroup);
  char failure[ANSWER_CAPACITY];
  pid_t command = task_start(request, terminal ? TERMINAL_COMMAND : COMMAND, theirs, failure);
  if (failure[0]) {
    kill_all(request->cgroup);
    launch_answer(failure);
    _exit(0);
  }
  for (int i = 0; i < 3; i++) {
    close(theirs[i]);
    fcntl(streams[i], F_SETFL, O_NONBLOCK);
  }
  launch_answer("ok\n");
  return command;
}

void relay(struct request *request, int client) {
  connection = client;
  fcntl(connection, F_SETFL, 0);
  dup2(connection, STDOUT_FILENO);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  dprintf(connection, "ready\n");
  read_command(request);
  int status;
  bool ended = carry(start(request), &status);
  kill_all(request->cgroup);
  if (!ended) _exit(0);
  // Takes only what is there now: a stranger that was handed a pipe could write for ever.
  for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
    for (int i = 0; i < MOST_CHUNKS_IN_A_PIPE && pass_output(stream); i++) continue;
  }
  char outcome[OUTCOME_CAPACITY];
  describe_exit(status, outcome);
  frame_write(connection, FRAME_OUTCOME, outcome, strlen(outcome));
  _exit(0);
}
