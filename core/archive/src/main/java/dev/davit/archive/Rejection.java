package dev.davit.archive;

import java.io.IOException;

/** Content that is not let in, so that fetching it again would not help. */
public class Rejection extends IOException {
  public Rejection(String message) {
    super(message);
  }
}
