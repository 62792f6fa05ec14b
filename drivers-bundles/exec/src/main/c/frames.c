// The frames of a command's connection: a kind, a length in four bytes, and that many bytes.
#include "shim.h"

#include <arpa/inet.h>
#include <stdint.h>
#include <string.h>
#include <sys/socket.h>

#define HEADER 5

static bool receive(int connection, char *data, size_t size) {
  return size == 0 || recv(connection, data, size, MSG_WAITALL) == (ssize_t)size;
}

bool frame_read(int connection, struct frame *frame) {
  char header[HEADER];
  uint32_t size;
  if (!receive(connection, header, HEADER)) return false;
  memcpy(&size, header + 1, sizeof size);
  frame->kind = header[0];
  frame->size = ntohl(size);
  if (frame->size > FRAME_CAPACITY || !receive(connection, frame->data, frame->size)) return false;
  frame->data[frame->size] = '\0';
  return true;
}

bool frame_write(int connection, char kind, const char *data, size_t size) {
  char header[HEADER] = {kind};
  uint32_t length = htonl((uint32_t)size);
  memcpy(header + 1, &length, sizeof length);
  return write_all(connection, header, HEADER) && write_all(connection, data, size);
}
