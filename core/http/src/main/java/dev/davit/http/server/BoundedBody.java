package dev.davit.http.server;

import dev.davit.api.http.ApiException;
import java.io.IOException;
import java.io.InputStream;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;

/** A request's body, which refuses the call if it is too long or does not arrive in full. */
final class BoundedBody extends InputStream {
  /** Most clients read no refusal until they have sent everything, so this much is let through. */
  private static final long DRAINED_BYTES = 64L << 20;

  private final InputStream source;
  private final long limit;
  private long count;

  BoundedBody(Request request, long limit) {
    this.limit = limit;
    if (request.getLength() - DRAINED_BYTES > limit) {
      throw tooLarge();
    }
    source = Content.Source.asInputStream(request);
  }

  @Override
  public int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    try {
      int got = source.read(into, offset, length);
      count += Math.max(got, 0);
      if (count > limit) {
        drain();
        throw tooLarge();
      }
      return got;
    } catch (IOException _) {
      throw ApiException.badRequest("the body did not arrive in full");
    }
  }

  private void drain() throws IOException {
    byte[] sink = new byte[64 << 10];
    for (int got = 0; got >= 0 && count - limit < DRAINED_BYTES; got = source.read(sink)) {
      count += got;
    }
  }

  private ApiException tooLarge() {
    String size = limit % (1 << 20) == 0 ? (limit >> 20) + " MiB" : limit + " bytes";
    return ApiException.of(
        HttpStatus.PAYLOAD_TOO_LARGE_413, "the body is larger than the limit of " + size);
  }
}
