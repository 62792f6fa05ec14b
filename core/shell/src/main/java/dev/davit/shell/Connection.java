package dev.davit.shell;

import dev.davit.config.ShellWire;
import dev.davit.config.ShellWire.Frame;
import dev.davit.config.ShellWire.Kind;
import dev.davit.shell.commands.Completions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One client. Its thread only reads, so that it sees an interruption or the client's end. */
record Connection(ShellWire wire, Gogo gogo) {
  private static final Logger LOG = LoggerFactory.getLogger(Connection.class);

  void serve() {
    try (wire;
        Sender sender = new Sender(wire)) {
      String[] hello = wire.receive().text().split("\n", 3);
      if (hello.length == 3 && hello[0].equals(ShellWire.VERSION)) {
        converse(
            Session.open(gogo.processor(), sender, Path.of(hello[2]), hello[1].equals("terminal")),
            sender);
      } else {
        sender.send(
            Frame.of(Kind.ERR, "This agent's shell needs the davit command that came with it.\n"));
      }
    } catch (IOException e) {
      LOG.debug("A shell has ended: {}", e.toString());
    }
  }

  private void converse(Session first, Sender sender) throws IOException {
    Session session = first;
    try {
      sender.send(Frame.of(Kind.DONE, "0"));
      while (true) {
        Frame frame = wire.receive();
        switch (frame.kind()) {
          case RUN -> session.start(frame.text());
          case INTERRUPT -> session = session.interrupt();
          case COMPLETE -> {
            List<String> words = List.of(frame.text().split("\n", -1));
            List<String> candidates = new Completions(gogo.agent(), session.gogo()).after(words);
            sender.send(Frame.of(Kind.CANDIDATES, String.join("\n", candidates)));
          }
          default -> throw new IOException("a client sent " + frame.kind());
        }
      }
    } finally {
      session.close();
    }
  }
}
