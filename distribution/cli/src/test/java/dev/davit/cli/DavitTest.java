package dev.davit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.davit.cli.console.Console;
import dev.davit.cli.console.Output;
import dev.davit.cli.remote.LocalAgent;
import dev.davit.launcher.config.Host;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** What needs no real agent: arguments, help, completion, and which token goes where. */
class DavitTest {
  @TempDir Path dataDir;

  private final Map<String, String> environment = new HashMap<>();
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private final List<Listener> listeners = new ArrayList<>();

  /** Notes the token of each call, and lists some jobs. */
  private final class Listener {
    final List<String> tokens = new CopyOnWriteArrayList<>();
    final HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    final String address = "http://127.0.0.1:" + server.getAddress().getPort();

    Listener() throws IOException {
      server.createContext(
          "/",
          exchange -> {
            tokens.add(String.valueOf(exchange.getRequestHeaders().getFirst("X-Nomad-Token")));
            exchange.sendResponseHeaders(200, 0);
            exchange
                .getResponseBody()
                .write("[{\"ID\":\"web\"},{\"ID\":\"w$(date)\"}]".getBytes(UTF_8));
            exchange.close();
          });
      server.start();
      listeners.add(this);
    }

    void refuse(String path, String reason) {
      server.createContext(
          path,
          exchange -> {
            exchange.sendResponseHeaders(403, 0);
            exchange.getResponseBody().write(reason.getBytes(UTF_8));
            exchange.close();
          });
    }

    Closeable announce() throws IOException {
      Files.writeString(dataDir.resolve("admin.token"), "local\n");
      return new LocalAgent(dataDir, address, Optional.empty()).announce();
    }
  }

  @AfterEach
  void stopListening() {
    listeners.forEach(listener -> listener.server.stop(0));
  }

  private int davit(String... arguments) throws Exception {
    out.reset();
    err.reset();
    environment.put("DAVIT_DATA_DIR", dataDir.toString());
    return Davit.execute(
        new Console(
            InputStream.nullInputStream(),
            false,
            plain(out),
            plain(err),
            new Host(1000, environment)),
        arguments);
  }

  private static Output plain(OutputStream stream) {
    return new Output(new PrintStream(stream, true, UTF_8), false, false);
  }

  @Test
  void localTokenGoesToTheLocalAgentAlone() throws Exception {
    Listener local = new Listener();
    Listener other = new Listener();
    try (Closeable _ = local.announce()) {
      davit("job", "status");
      davit("job", "status", "-address", local.address.replace("127.0.0.1", "localhost"));
      davit("job", "status", "-address", other.address);
      davit("job", "status", "-address", other.address, "-data-dir", dataDir.toString());
      environment.put("NOMAD_ADDR", other.address);
      davit("job", "status");
    }
    assertThat(local.tokens).containsExactly("local", "local");
    assertThat(other.tokens).containsExactly("null", "null", "null");
  }

  @Test
  void deadAgentsTokenDoesNotGoToWhoeverHasItsPort() throws Exception {
    Listener successor = new Listener();
    successor.announce().close();
    davit("job", "status", "-address", successor.address);
    assertThat(successor.tokens).containsExactly("null");
    assertThat(davit("job", "status", "-data-dir", dataDir.toString())).isEqualTo(1);
    assertThat(err.toString(UTF_8)).contains("no agent runs in " + dataDir);
  }

  @Test
  void flagsComeBeforeOwnVariablesAndThoseBeforeNomads() throws Exception {
    Listener local = new Listener();
    try (Closeable _ = local.announce()) {
      environment.put("NOMAD_TOKEN", "nomad");
      davit("job", "status");
      environment.put("DAVIT_TOKEN", "davit");
      davit("job", "status");
      davit("job", "status", "--token=flag");
      environment.put("DAVIT_ADDR", new Listener().address);
      davit("job", "status", "--data-dir", dataDir.toString());
    }
    assertThat(local.tokens).containsExactly("nomad", "davit", "flag", "local");
  }

  @Test
  void advisesAnotherTokenOnlyIfOneWouldHelp() throws Exception {
    Listener agent = new Listener();
    environment.put("DAVIT_ADDR", agent.address);
    agent.refuse("/v1/jobs", "this needs the role submit, and the token has read");
    agent.refuse("/v1/nodes", "a task's secrets folder is never shown");

    assertThat(davit("job", "status")).isEqualTo(1);
    assertThat(err.toString(UTF_8)).contains("DAVIT_TOKEN");
    assertThat(davit("node", "status")).isEqualTo(1);
    assertThat(err.toString(UTF_8)).contains("never shown").doesNotContain("DAVIT_TOKEN");
  }

  @Test
  void aJobThatCannotBeStoppedIsNamedAndTheOthersStop() throws Exception {
    Listener agent = new Listener();
    environment.put("DAVIT_ADDR", agent.address);
    agent.server.createContext(
        "/v1/job/",
        exchange -> {
          String id = Path.of(exchange.getRequestURI().getPath()).getFileName().toString();
          boolean refused = id.equals("b") && exchange.getRequestMethod().equals("DELETE");
          String job = "{\"ID\":\"%s\",\"Namespace\":\"default\"}".formatted(id);
          exchange.sendResponseHeaders(refused ? 500 : 200, 0);
          exchange.getResponseBody().write((refused ? "the disk is full" : job).getBytes(UTF_8));
          exchange.close();
        });

    assertThat(davit("job", "stop", "a", "b", "c")).isEqualTo(1);
    assertThat(out.toString(UTF_8)).isEqualTo("Job \"a\" is stopped.\nJob \"c\" is stopped.\n");
    assertThat(err.toString(UTF_8)).contains("cannot stop \"b\"", "the disk is full");
  }

  @Test
  void everyCommandHasHelpAndIsInTheManual() throws Exception {
    StringBuilder manual = new StringBuilder();
    try (Stream<Path> docs = Files.list(Path.of("../../docs"))) {
      for (Path doc : docs.filter(file -> file.toString().endsWith(".md")).toList()) {
        manual.append(Files.readString(doc));
      }
    }
    List<CommandLine> pending = new ArrayList<>(List.of(Commands.all().parser(List.of())));
    while (!pending.isEmpty()) {
      CommandLine command = pending.removeLast();
      pending.addAll(command.getSubcommands().values());
      String name = command.getCommandSpec().qualifiedName();
      assertThat(davit(name.replaceFirst("davit", "help").split(" "))).isZero();
      assertThat(out.toString(UTF_8)).startsWith("Usage: " + name).doesNotContain("%n", "%%");
      assertThat(manual.indexOf(name.replaceFirst("davit ", ""))).as(name).isNotNegative();
    }
  }

  @Test
  void mistakesAreRefusedBeforeAnyCall() throws Exception {
    Listener agent = new Listener();
    environment.put("DAVIT_ADDR", agent.address);
    Map<String, String> messages =
        Map.of(
            "job stats", "Did you mean: job status",
            "job revert web x", "'x' is not a long",
            "job scale web many", "must be a whole number",
            "job restart -batch-size 0 web", "-batch-size must be",
            "job restart -batch-wait soon web", "Expected a duration",
            "job dispatch web /no/such", "no such file",
            "alloc exec -t 12 sh", "needs a terminal",
            "token create -role read -namespace a,", "empty name",
            "token create -role read -ttl 0", "more than 0",
            "namespace apply gone.hcl", "no such file");
    for (Map.Entry<String, String> entry : messages.entrySet()) {
      assertThat(davit(entry.getKey().split(" "))).as(entry.getKey()).isEqualTo(1);
      assertThat(err.toString(UTF_8)).contains(entry.getValue());
    }
    assertThat(davit("job", "plan", "-nonsense")).isEqualTo(255);
    assertThat(davit("job", "plan", "/no/such")).isEqualTo(255);
    assertThat(agent.tokens).isEmpty();
  }

  private List<String> complete(String line) throws Exception {
    environment.put("COMP_LINE", line);
    assertThat(davit("completion", "-answer", "--", "davit", "-x", "")).isZero();
    assertThat(err.size()).isZero();
    return out.toString(UTF_8).lines().toList();
  }

  @Test
  void completesCommandsFlagsAndHarmlessIds() throws Exception {
    Listener agent = new Listener();
    environment.put("DAVIT_ADDR", agent.address);
    assertThat(complete("davit jo")).containsExactly("job");
    assertThat(complete("davit job periodic ")).containsExactly("force");
    assertThat(complete("davit job stop -pu")).containsExactly("-purge");
    assertThat(complete("davit job stop -purge w")).containsExactly("web");
    assertThat(complete("davit logs -job ")).containsExactly("web");
    assertThat(complete("davit job revert web ")).isEmpty();
    assertThat(complete("davit job run -var ")).isEmpty();
    assertThat(complete("davit job status -address nonsense ")).isEmpty();
  }
}
