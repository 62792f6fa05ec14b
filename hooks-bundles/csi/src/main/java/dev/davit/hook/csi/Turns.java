package dev.davit.hook.csi;

import java.util.HashSet;
import java.util.Set;

/** A lock for each name, which exists only while it is held. */
final class Turns {
  private final Set<String> held = new HashSet<>();

  interface Turn extends AutoCloseable {
    @Override
    void close();
  }

  synchronized Turn take(String name) throws InterruptedException {
    while (!held.add(name)) {
      wait();
    }
    return () -> release(name);
  }

  private synchronized void release(String name) {
    held.remove(name);
    notifyAll();
  }
}
