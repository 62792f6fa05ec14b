package dev.davit.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.config.ShellWire;
import dev.davit.config.ShellWire.Frame;
import dev.davit.config.ShellWire.Kind;
import dev.davit.shell.commands.WorkingFolder;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.Semaphore;
import org.apache.felix.gogo.runtime.Closure;
import org.apache.felix.gogo.runtime.CommandSessionImpl;
import org.apache.felix.gogo.runtime.EOFError;
import org.apache.felix.gogo.runtime.Parser;
import org.apache.felix.service.command.CommandProcessor;
import org.apache.felix.service.command.CommandSession;
import org.apache.felix.service.command.Converter;
import org.apache.felix.service.command.Job;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A Gogo session whose output goes to a client. */
final class Session {
  private static final Logger LOG = LoggerFactory.getLogger(Session.class);
  private static final int FAILED = 1;
  private static final int INTERRUPTED = 130;

  /** Each takes two threads, so endless recursion would take all that the machine can have. */
  private static final int MOST_JOBS = 100;

  private final CommandProcessor processor;
  private final Sender sender;
  private final boolean onTerminal;
  private final OutputStream out = new ToClient(Kind.OUT);
  private final OutputStream err = new ToClient(Kind.ERR);
  private final CommandSession gogo;
  private final Semaphore jobs = new Semaphore(MOST_JOBS);
  private volatile boolean closed;
  private @Nullable Thread running;

  private Session(CommandProcessor processor, Sender sender, boolean onTerminal) {
    this.processor = processor;
    this.sender = sender;
    this.onTerminal = onTerminal;
    this.gogo = processor.createSession(InputStream.nullInputStream(), out, err);
    gogo.setJobListener((_, previous, current) -> countJobs(previous, current));
  }

  static Session open(CommandProcessor processor, Sender sender, Path folder, boolean onTerminal) {
    Session session = new Session(processor, sender, onTerminal);
    // A bundle's command cannot take the place of one of ours.
    session.gogo.put("SCOPE", "davit:gogo:felix:*");
    session.gogo.put(CommandSession.OPTION_NO_GLOB, true);
    WorkingFolder.set(session.gogo, folder);
    return session;
  }

  private void countJobs(Job.Status previous, Job.Status current) {
    if (current == Job.Status.Done) {
      jobs.release();
    } else if (previous == Job.Status.Created && !jobs.tryAcquire()) {
      throw new IllegalStateException(
          "more than " + MOST_JOBS + " commands are nested or in the background");
    }
  }

  CommandSession gogo() {
    return gogo;
  }

  /** Runs a program on another thread, which tells the client how it went. */
  void start(String program) {
    running = Listener.THREADS.newThread(() -> answer(program));
    running.start();
  }

  private void answer(String program) {
    Frame answer = done(FAILED);
    try {
      answer = run(program);
    } finally {
      try {
        sender.send(closed ? done(INTERRUPTED) : answer);
      } catch (IOException e) {
        LOG.debug("A command's end may not have reached its client: {}", e.toString());
      }
    }
  }

  private Frame run(String program) {
    try {
      // Parsed apart, since a script that it runs may lack an end too, and by then some has run.
      var _ = new Parser(program).program();
      WorkingFolder.set(gogo, WorkingFolder.of(gogo));
      gogo.put(Closure.PIPE_EXCEPTION, null);
      return done(show(gogo.execute(program)));
    } catch (EOFError e) {
      return Frame.of(Kind.INCOMPLETE, String.valueOf(e.getMessage()));
    } catch (Exception | LinkageError | StackOverflowError e) {
      gogo.put("exception", e);
      print(err, "davit: " + Failures.describe(e));
      return done(FAILED);
    }
  }

  /** Gives the exit code. */
  private int show(@Nullable Object result) {
    gogo.put("_", result);
    // The answer of grep is no part of what a script asked it for.
    if (result != null && (onTerminal || !(result instanceof Boolean))) {
      print(out, gogo.format(result, Converter.INSPECT).toString());
    }
    return (result instanceof Boolean answer && !answer) || gogo.get(Closure.PIPE_EXCEPTION) != null
        ? FAILED
        : 0;
  }

  private static void print(OutputStream stream, String text) {
    try {
      stream.write((text.isEmpty() || text.endsWith("\n") ? text : text + "\n").getBytes(UTF_8));
    } catch (IOException e) {
      LOG.debug("A command's result was not shown: {}", e.toString());
    }
  }

  private static Frame done(int exitCode) {
    return Frame.of(Kind.DONE, Integer.toString(exitCode));
  }

  /**
   * Ends all that runs, and gives the session to go on with. It is a new one with the same
   * variables, as an interrupted write closes a Gogo session's streams for good.
   */
  Session interrupt() {
    if (running == null || !running.isAlive()) {
      return this;
    }
    close();
    Session next = new Session(processor, sender, onTerminal);
    ((CommandSessionImpl) gogo).getVariables().forEach(next.gogo::put);
    return next;
  }

  void close() {
    closed = true;
    gogo.close();
    if (running != null) {
      running.interrupt();
    }
  }

  private final class ToClient extends OutputStream {
    private final Kind kind;

    ToClient(Kind kind) {
      this.kind = kind;
    }

    @Override
    public void write(int oneByte) throws IOException {
      write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      for (int sent = 0; sent < length; sent += ShellWire.LONGEST_CONTENT) {
        if (closed) {
          throw new IOException("the command was interrupted");
        }
        int end = Math.min(sent + ShellWire.LONGEST_CONTENT, length);
        sender.send(
            new Frame(
                kind, ByteBuffer.wrap(Arrays.copyOfRange(bytes, offset + sent, offset + end))));
      }
    }
  }
}
