package dev.davit.http.local;

import dev.davit.api.files.Directory;
import dev.davit.http.wire.Shape;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.NoSuchFileException;
import java.util.Optional;

/** Whichever file has a path at the moment. */
final class FileFeed implements Feed {
  private final Directory directory;
  private final String path;
  private long offset;
  private boolean truncated;
  private boolean deleted;

  FileFeed(Directory directory, String path, long offset) {
    this.directory = directory;
    this.path = path;
    this.offset = offset;
  }

  @Override
  public int read(ByteBuffer into) throws IOException {
    try (SeekableByteChannel file = directory.read(path)) {
      truncated = file.size() < offset;
      int count = truncated ? 0 : Math.max(file.position(offset).read(into), 0);
      offset = truncated ? 0 : offset + count;
      return count;
    } catch (NoSuchFileException _) {
      deleted = true;
      return 0;
    }
  }

  @Override
  public Shape position() {
    return Shape.of("File", path).and("Offset", offset);
  }

  @Override
  public Optional<String> event() {
    return Optional.of(deleted ? "file deleted" : "file truncated")
        .filter(_ -> deleted || truncated);
  }

  @Override
  public boolean isGone() {
    return deleted;
  }
}
