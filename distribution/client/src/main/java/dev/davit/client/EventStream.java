package dev.davit.client;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;

/** Changes of the cluster's state, as they happen. It is for one thread, which closes it. */
public final class EventStream implements AutoCloseable {
  private final Frames frames;
  private final Deque<Event> received = new ArrayDeque<>();

  EventStream(InputStream answer) {
    this.frames = new Frames(answer);
  }

  /**
   * Waits for the next event. Empty once the agent has ended the stream.
   *
   * @throws DavitException if the connection breaks
   */
  public Optional<Event> next() {
    try {
      while (received.isEmpty()) {
        Optional<Json> frame = frames.next();
        if (frame.isEmpty()) {
          return Optional.empty();
        }
        received.addAll(frame.get().get("Events").mapItems(Event::new));
      }
      return Optional.of(received.remove());
    } catch (IOException e) {
      throw new DavitException("the event stream broke: " + e.getMessage(), e);
    }
  }

  @Override
  public void close() {
    try {
      frames.close();
    } catch (IOException e) {
      throw new DavitException("cannot close the event stream: " + e.getMessage(), e);
    }
  }
}
