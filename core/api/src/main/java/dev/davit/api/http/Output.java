package dev.davit.api.http;

import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Where a streamed reply goes. Nothing is sure to be sent before {@link #flush} or the end.
 *
 * <p>It is for the handler's thread, and blocks while the client is slow. A swap interrupts that
 * thread.
 */
@ProviderType
public interface Output {
  /** Needs no closing. */
  OutputStream bytes();

  /** Writes one value, as {@link Reply#json} takes it, with no line break in or after it. */
  void json(@Nullable Object value) throws IOException;

  void flush() throws IOException;
}
