// Reads the launch request: NUL-terminated KEY=VALUE entries on standard input.
#include "shim.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// Above what the kernel lets a program start with. Only the pages in use cost memory.
#define CAPACITY ((size_t)16 << 20)

void list_add(struct list *list, char *item) {
  list->items = realloc(list->items, (list->count + 2) * sizeof *list->items);
  if (!list->items || !item) launch_failed(RETRY, "out of memory");
  list->items[list->count++] = item;
  list->items[list->count] = NULL;
}

static void assign(struct request *request, const char *key, char *value) {
  const struct {
    const char *key;
    char **one;
    struct list *many;
  } fields[] = {
      {"cgroup", &request->cgroup, NULL},
      {"allocation", &request->allocation, NULL},
      {"work_dir", &request->work_dir, NULL},
      {"command", &request->command, NULL},
      {"user", &request->user, NULL},
      {"oom_score_adj", &request->oom_score_adj, NULL},
      {"log_folder", &request->log_folder, NULL},
      {"log_prefix", &request->log_prefix, NULL},
      {"log_files", &request->log_files, NULL},
      {"log_bytes", &request->log_bytes, NULL},
      {"program", NULL, &request->programs},
      {"arg", NULL, &request->args},
      {"env", NULL, &request->env},
      {"user_variable", NULL, &request->user_variables},
      {"denied_uids", NULL, &request->denied_uids},
      {"denied_gids", NULL, &request->denied_gids},
      {"memory_cgroup", &request->memory_cgroup, NULL},
      {"v1_cgroup", NULL, &request->v1_cgroups},
      {"limit", NULL, &request->limits},
      {"optional_limit", NULL, &request->optional_limits},
      {"network", &request->network, NULL},
      {"hostname", &request->hostname, NULL},
      {"root", &request->root, NULL},
      {"secrets", &request->secrets, NULL},
      {"private_pids", &request->private_pids, NULL},
      {"private_ipc", &request->private_ipc, NULL},
      {"capabilities", &request->capabilities, NULL},
      {"mount", NULL, &request->mounts},
      {"device", NULL, &request->devices},
      {"own_program", NULL, &request->own_programs},
  };
  for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
    if (strcmp(key, fields[i].key) != 0) continue;
    if (fields[i].one) {
      *fields[i].one = value;
    } else {
      list_add(fields[i].many, value);
    }
    return;
  }
  launch_failed(FATAL, "the shim does not know the key %s", key);
}

void request_read(struct request *request) {
  char *text = mmap(NULL, CAPACITY, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (text == MAP_FAILED) launch_failed(RETRY, "out of memory");
  madvise(text, CAPACITY, MADV_NOHUGEPAGE);
  size_t size = 0;
  for (ssize_t got; (got = read(STDIN_FILENO, text + size, CAPACITY - 1 - size)) > 0;) {
    size += (size_t)got;
  }
  if (size == CAPACITY - 1) launch_failed(FATAL, "the arguments and variables are too large");
  if (strcmp(text, "version=" VERSION) != 0) launch_failed(FATAL, "unknown request version");

  list_add(&request->args, "");  // for the program's own path
  // Only the closing entry tells a whole request from one whose writer died.
  char *entry = text + strlen(text) + 1;
  while (strcmp(entry, "end=") != 0) {
    char *next = entry + strlen(entry) + 1, *equals = strchr(entry, '=');
    if (!equals || next > text + size) launch_failed(RETRY, "the request was cut short");
    *equals = '\0';
    assign(request, entry, equals + 1);
    entry = next;
  }
  if (!request->allocation || !request->work_dir || !request->command ||
      (request->root && !(request->user && request->secrets && request->capabilities))) {
    launch_failed(FATAL, "the request is incomplete");
  }
}
