package dev.davit.http.local;

import dev.davit.http.wire.Shape;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;

/** A file, or a series of them, that may grow while it is read. */
interface Feed {
  /** Zero if there is nothing new. */
  int read(ByteBuffer into) throws IOException;

  /** The file that was last read, and the position in it. */
  Shape position();

  /** What has happened to the file since this was last asked, in Nomad's words. */
  default Optional<String> event() {
    return Optional.empty();
  }

  /** Whether nothing more can come. */
  boolean isGone();
}
