package dev.davit.testing;

import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A real etcd of one or more members, which a test can kill and start again. */
public final class EtcdCluster implements AutoCloseable {
  private static final int CLIENT_PORT = 2379;
  private static final int PEER_PORT = 2380;

  private final Path folder;
  private final List<Member> members;
  private final List<String> flags;
  private final Map<Integer, Server> running = new ConcurrentHashMap<>();

  /** The port for health and metrics is on the test's loopback. */
  private record Member(String client, String peer, int healthPort, List<String> wrapper) {}

  private EtcdCluster(Path folder, List<Member> members, List<String> flags) {
    this.folder = folder;
    this.members = members;
    this.flags = flags;
  }

  /**
   * On loopback. With {@code --cert-file=} among the flags, it serves TLS. Returns once it is
   * ready.
   */
  public static EtcdCluster start(Path folder, int size, String... flags) throws Exception {
    boolean tls = Stream.of(flags).anyMatch(flag -> flag.startsWith("--cert-file="));
    Set<Integer> free = new HashSet<>();
    while (free.size() < 3 * size) {
      free.add(Server.freePort());
    }
    Iterator<Integer> ports = free.iterator();
    List<Member> members = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      String client = (tls ? "https" : "http") + "://127.0.0.1:" + ports.next();
      members.add(new Member(client, "http://127.0.0.1:" + ports.next(), ports.next(), List.of()));
    }
    return new EtcdCluster(folder, members, List.of(flags)).startAll();
  }

  /** One member in each namespace, which it joins to the switch. The caller closes those. */
  public static EtcdCluster start(Path folder, NetworkSwitch rack, List<NetworkNamespace> machines)
      throws Exception {
    List<Member> members = new ArrayList<>();
    for (NetworkNamespace machine : machines) {
      String host = "http://" + rack.join(machine) + ":";
      members.add(
          new Member(
              host + CLIENT_PORT, host + PEER_PORT, machine.sharedPort(), machine.command()));
    }
    return new EtcdCluster(folder, members, List.of()).startAll();
  }

  public List<URI> endpoints() {
    return members.stream().map(member -> URI.create(member.client())).toList();
  }

  /** An agent's {@code store} block, with more settings. */
  public String storeBlock(String settings) {
    String endpoints =
        members.stream()
            .map(member -> '"' + member.client() + '"')
            .collect(Collectors.joining(", "));
    return "store \"etcd\" {\n endpoints = [" + endpoints + "]\n" + settings + "\n}\n";
  }

  /** As {@code kill -9} does. Members count from zero. */
  public void kill(int member) {
    Optional.ofNullable(running.remove(member)).ifPresent(Server::close);
  }

  /** Starts the members that are not running, and returns once all are ready. */
  public EtcdCluster startAll() throws Exception {
    try {
      for (int i = 0; i < members.size(); i++) {
        if (!running.containsKey(i)) {
          running.put(i, launch(i));
        }
      }
      for (Server server : running.values()) {
        server.awaitReady(() -> server.call("GET", "/health", "", "").statusCode() == 200);
      }
      return this;
    } catch (Exception e) {
      close();
      throw e;
    }
  }

  /** The member that leads etcd itself. */
  public OptionalInt leader() throws Exception {
    for (Map.Entry<Integer, Server> member : running.entrySet()) {
      if (member
          .getValue()
          .call("GET", "/metrics", "", "")
          .body()
          .contains("\netcd_server_is_leader 1")) {
        return OptionalInt.of(member.getKey());
      }
    }
    return OptionalInt.empty();
  }

  /** Runs {@code etcdctl} beside the first member. It must succeed. */
  public String etcdctl(String... arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(members.getFirst().wrapper());
    command.add(Programs.ETCD.path().resolveSibling("etcdctl").toString());
    command.add("--endpoints=" + members.getFirst().client());
    command.add("--command-timeout=60s");
    command.add("--dial-timeout=60s");
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().keySet().retainAll(Set.of("PATH"));
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException("etcdctl failed: " + output);
    }
    return output;
  }

  private Server launch(int index) throws IOException {
    Member member = members.get(index);
    String peers =
        IntStream.range(0, members.size())
            .mapToObj(i -> "e" + i + "=" + members.get(i).peer())
            .collect(Collectors.joining(","));
    List<String> command = new ArrayList<>(member.wrapper());
    command.addAll(
        List.of(
            Programs.ETCD.path().toString(),
            "--name=e" + index,
            "--data-dir=data",
            "--listen-client-urls=" + member.client(),
            "--advertise-client-urls=" + member.client(),
            "--listen-peer-urls=" + member.peer(),
            "--initial-advertise-peer-urls=" + member.peer(),
            "--listen-metrics-urls=http://127.0.0.1:" + member.healthPort(),
            "--initial-cluster=" + peers));
    if (members.size() == 1) {
      // It has nobody to wait for before it elects itself.
      command.addAll(List.of("--heartbeat-interval=20", "--election-timeout=100"));
    }
    command.addAll(flags);
    return new Server(
        Files.createDirectories(folder.resolve("e" + index)), member.healthPort(), command);
  }

  @Override
  public void close() {
    List.copyOf(running.keySet()).forEach(this::kill);
  }
}
