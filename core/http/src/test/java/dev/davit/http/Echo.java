package dev.davit.http;

import dev.davit.api.driver.Execution;
import dev.davit.api.driver.Exit;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A command that repeats its input, and exits with 3 at the end of it. */
final class Echo implements Execution {
  private final BlockingQueue<byte[]> input = new LinkedBlockingQueue<>();
  private final List<String> notes;

  Echo(List<String> notes) {
    this.notes = notes;
  }

  @Override
  public void write(byte[] bytes) {
    input.add(bytes);
  }

  @Override
  public void endInput() {
    input.add(new byte[0]);
  }

  @Override
  public void resize(int rows, int columns) {
    notes.add(rows + "x" + columns);
  }

  @Override
  public Exit await(OutputStream stdout, OutputStream stderr)
      throws IOException, InterruptedException {
    for (byte[] bytes = input.take(); bytes.length > 0; bytes = input.take()) {
      stdout.write(bytes);
    }
    return Exit.withCode(3);
  }

  @Override
  public void close() {
    notes.add("closed");
    endInput();
  }
}
