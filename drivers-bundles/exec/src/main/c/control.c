// The private socket. A connection carries one request line and one answer line, or a command.
#include "shim.h"

#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

struct client {
  int fd;
  bool awaits;
  size_t size;
  char line[64];
};

static struct sockaddr_un address = {.sun_family = AF_UNIX};
static int listener = -1;
static struct client clients[MAX_CLIENTS];
static size_t client_count;
static const char *outcome;

// The name is relative, so the length of the folder's path does not matter.
void control_listen(const char *attempt) {
  snprintf(address.sun_path, sizeof address.sun_path, "%s.socket", attempt);
  int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
  if (fd < 0 || bind(fd, (struct sockaddr *)&address, sizeof address) < 0) {
    launch_failed(RETRY, "cannot make the shim's socket: %m");
  }
  listener = fd;
  if (listen(fd, MAX_CLIENTS) < 0) launch_failed(RETRY, "cannot listen on the shim's socket: %m");
}

void control_close(void) {
  if (listener < 0) return;
  unlink(address.sun_path);
  close(listener);
  while (client_count > 0) close(clients[--client_count].fd);
}

size_t control_watch(struct pollfd *fds) {
  fds[0] = (struct pollfd){.fd = client_count < MAX_CLIENTS ? listener : -1, .events = POLLIN};
  for (size_t i = 0; i < client_count; i++) {
    fds[1 + i] = (struct pollfd){.fd = clients[i].fd, .events = POLLIN};
  }
  return 1 + client_count;
}

static void dismiss(struct client *client, const char *answer) {
  send(client->fd, answer, strlen(answer), MSG_NOSIGNAL);
  close(client->fd);
  *client = clients[--client_count];
}

// The fork takes the connection over, and lets go of the shim's others.
static void run_command(struct client *client) {
  struct request *request = supervisor_running();
  pid_t child = request ? fork() : -1;
  if (child != 0) {
    dismiss(client, child > 0 ? ""
                    : request ? "retry cannot fork\n"
                              : "fatal the task has ended\n");
    return;
  }
  close(listener);
  listener = -1;
  for (size_t i = 0; i < client_count; i++) {
    if (&clients[i] != client) close(clients[i].fd);
  }
  relay(request, client->fd);
}

static void obey(struct client *client) {
  int signal;
  long long timeout_ms;
  if (strcmp(client->line, VERSION " await\n") == 0) {
    client->awaits = true;
    if (outcome) dismiss(client, outcome);
  } else if (strcmp(client->line, VERSION " exec\n") == 0) {
    run_command(client);
  } else if (sscanf(client->line, VERSION " signal %2d", &signal) == 1) {
    supervisor_signal(signal);
    dismiss(client, "ok\n");
  } else if (sscanf(client->line, VERSION " stop %2d %15lld", &signal, &timeout_ms) == 2) {
    supervisor_stop(signal, timeout_ms);
    dismiss(client, "ok\n");
  } else {
    dismiss(client, "unknown\n");
  }
}

static void hear(struct client *client) {
  ssize_t got =
      read(client->fd, client->line + client->size, sizeof client->line - 1 - client->size);
  if (got <= 0) {
    dismiss(client, "");
    return;
  }
  client->size += (size_t)got;
  if (strchr(client->line, '\n')) obey(client);
}

void control_serve(const struct pollfd *fds) {
  // Backwards, since a dismissed client's place goes to the last one.
  for (size_t i = client_count; i-- > 0;) {
    if (fds[1 + i].revents) hear(&clients[i]);
  }
  if (fds[0].revents) {
    int fd = accept4(listener, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);
    if (fd >= 0) clients[client_count++] = (struct client){.fd = fd};
  }
}

// Tells those who wait, now and later. Gives whether anyone heard.
bool control_announce(const char *line) {
  outcome = line;
  size_t before = client_count;
  for (size_t i = client_count; i-- > 0;) {
    if (clients[i].awaits) dismiss(&clients[i], outcome);
  }
  return client_count < before;
}
