package dev.davit.cli.console;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Standard output that ends the command when it fails, which {@code System.out} would hide. */
public final class StandardOutput extends OutputStream {
  private final OutputStream stream = new FileOutputStream(FileDescriptor.out);

  /** Unchecked, so that it passes through a {@code PrintStream}. */
  public static final class Failure extends RuntimeException {
    Failure(IOException cause) {
      super(cause.getMessage(), cause);
    }

    /** Whether the reader has merely had enough, as {@code head} does. */
    public boolean isClosedPipe() {
      // The message is the C library's, and bin/davit has fixed the locale.
      return "Broken pipe".equals(getMessage());
    }
  }

  StandardOutput() {}

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    try {
      stream.write(bytes, offset, length);
    } catch (IOException e) {
      throw new Failure(e);
    }
  }
}
