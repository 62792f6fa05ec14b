package dev.davit.hook.artifact;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ConnectionClosedException;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.MalformedChunkCodingException;

/** A server's answer, whose body has yet to be read. */
record Response(ClassicHttpResponse message, Socket socket) implements Closeable {
  int status() {
    return message.getCode();
  }

  /** Empty if there is none. */
  String header(String name) {
    Header header = message.getFirstHeader(name);
    return header == null ? "" : header.getValue();
  }

  /** Closing the stream would read it to its end, so close the response instead. */
  InputStream body() throws IOException {
    HttpEntity entity = message.getEntity();
    return entity == null ? InputStream.nullInputStream() : entity.getContent();
  }

  /** The detail follows the status in the message. */
  void requireSuccess(String detail) throws IOException {
    int status = status();
    if (status / 100 != 2) {
      String text = "bad response code: " + status + detail;
      boolean passing = status >= 500 || status == 408 || status == 429;
      throw passing ? new IOException(text) : Refusal.failed(text);
    }
  }

  void saveAs(Path file, Quota quota) throws IOException {
    HttpEntity entity = message.getEntity();
    quota.expect(entity == null ? 0 : entity.getContentLength());
    try {
      quota.copy(body(), file);
    } catch (ConnectionClosedException | MalformedChunkCodingException e) {
      throw new IOException("the download was cut short after " + Units.show(quota.bytes()), e);
    } catch (SocketTimeoutException e) {
      throw new IOException("the server sent nothing more within idle_timeout", e);
    }
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
