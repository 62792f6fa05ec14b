package dev.davit.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A real Docker engine with a containerd of its own, inside a network namespace, which holds the
 * image {@link #IMAGE}. It takes a few seconds to start and to close, so share it within a class.
 */
public final class DockerServer implements AutoCloseable {
  /** All of BusyBox, with the users root and nobody. Its name leads to no registry elsewhere. */
  public static final String IMAGE = "localhost/busybox:test";

  private static final int TLS_PORT = 2376;
  private static final String PATH = "PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/bin";

  private final Path folder;
  private final NetworkNamespace network;

  /** Being relative, it lies beneath the test's own. */
  private final String cgroup = "davit-docker-" + UUID.randomUUID();

  private final Server containerd;
  private Server engine;

  private DockerServer(Path folder, NetworkNamespace network) throws IOException {
    this.folder = folder;
    this.network = network;
    containerd = run("containerd", "--config=" + folder.resolve("containerd.toml"));
    engine = runEngine();
  }

  /** Returns once it is ready. The folder is created, and its path must be short, for sockets. */
  public static DockerServer start(Path folder, NetworkNamespace network) throws Exception {
    Needs.that(Files.isExecutable(Path.of("/usr/sbin/dockerd")) || onPath("dockerd"), "dockerd");
    Needs.that(onPath("busybox"), "busybox-static");
    Needs.that(onPath("openssl"), "openssl");
    Files.writeString(
        Files.createDirectories(folder).resolve("containerd.toml"),
        """
        version = 2
        root = "%1$s/containerd/root"
        state = "%1$s/containerd/state"
        disabled_plugins = ["io.containerd.grpc.v1.cri", "io.containerd.internal.v1.opt"]
        [grpc]
        address = "%1$s/containerd.sock"
        """
            .formatted(folder));
    // Before release 23 the engine would otherwise write a key into /etc. Later ones ignore this.
    Files.writeString(
        folder.resolve("daemon.json"), "{\"deprecated-key-path\": \"%s/key\"}".formatted(folder));
    makeCertificate(folder);
    DockerServer server = new DockerServer(folder, network);
    try {
      server.awaitEngine();
      server.importBusybox();
      return server;
    } catch (Exception e) {
      server.release();
      throw e;
    }
  }

  private static void makeCertificate(Path folder) throws IOException, InterruptedException {
    String script =
        """
        cd "$0" && openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes \
        -subj /O=test -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem
        """;
    output(List.of("sh", "-c", script, folder.toString()));
  }

  private static boolean onPath(String program) {
    return Stream.of(System.getenv("PATH").split(":", -1))
        .anyMatch(each -> Files.isExecutable(Path.of(each, program)));
  }

  public Path socket() {
    return folder.resolve("docker.sock");
  }

  public String endpoint() {
    return "unix://" + socket();
  }

  /** A port of the test's loopback at which the engine serves those who show {@link #tls}. */
  public int reachOverTls() throws IOException {
    return network.reach("127.0.0.1", TLS_PORT);
  }

  /** The files {@code ca}, {@code cert} and {@code key}. One certificate serves both sides. */
  public Map<String, String> tls() {
    String certificate = folder.resolve("cert.pem").toString();
    return Map.of(
        "ca", certificate, "cert", certificate, "key", folder.resolve("key.pem").toString());
  }

  /** For an agent's configuration, with further settings such as {@code allow_privileged}. */
  public String pluginBlock(String settings) {
    return "plugin \"docker\" {\n config {\n endpoint = \"%s\"\n %s\n }\n}\n"
        .formatted(endpoint(), settings);
  }

  /** Runs the {@code docker} command, which must succeed, and gives its stripped output. */
  public String docker(String... words) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of("docker", "--host=" + endpoint()));
    command.add("--config=" + folder.resolve("client"));
    command.addAll(List.of(words));
    return output(command);
  }

  /** The ids of all containers, running or not. */
  public List<String> containers() throws IOException, InterruptedException {
    return docker("ps", "--all", "--quiet", "--no-trunc").lines().toList();
  }

  /** As a service manager would, which also stops the containers. */
  public void stopEngine() throws InterruptedException {
    engine.stopGently();
  }

  public void startEngine() throws Exception {
    engine = runEngine();
    awaitEngine();
  }

  private Server runEngine() throws IOException {
    return run(
        "dockerd",
        "--config-file=" + folder.resolve("daemon.json"),
        "--containerd=" + folder.resolve("containerd.sock"),
        "--data-root=" + folder.resolve("data"),
        "--exec-root=" + folder.resolve("run"),
        "--pidfile=" + folder.resolve("dockerd.pid"),
        "--host=" + endpoint(),
        "--host=tcp://127.0.0.1:" + TLS_PORT,
        "--tlsverify",
        "--tlscacert=" + tls().get("ca"),
        "--tlscert=" + tls().get("cert"),
        "--tlskey=" + tls().get("key"),
        "--exec-opt=native.cgroupdriver=cgroupfs",
        "--cgroup-parent=" + cgroup);
  }

  private Server run(String program, String... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of("env", PATH, program));
    command.addAll(List.of(arguments));
    return new Server(Files.createDirectories(folder.resolve(program)), 0, command, network);
  }

  private void awaitEngine() throws Exception {
    engine.awaitReady(() -> engine.log().contains("API listen on"));
  }

  private void importBusybox() throws IOException, InterruptedException {
    String script =
        """
        set -e; mkdir -p "$0"; cd "$0"; mkdir -m 755 bin etc; mkdir -m 1777 tmp
        cp "$(command -v busybox)" bin/; cd bin
        ./busybox --list | while read name; do [ $name = busybox ] || echo "$PWD/$name"; done
        cd ..; echo 'root:x:0:0::/:/bin/sh' > etc/passwd
        echo 'nobody:x:65534:65534::/:/bin/sh' >> etc/passwd; chmod 644 etc/passwd
        """;
    Path root = folder.resolve("image");
    for (String applet : output(List.of("sh", "-c", script, root.toString())).lines().toList()) {
      Files.createSymbolicLink(Path.of(applet), Path.of("busybox"));
    }
    String archive = folder.resolve("image.tar").toString();
    output(List.of("tar", "-C", root.toString(), "-cf", archive, "."));
    docker("import", "--change=CMD [\"sh\"]", archive, IMAGE);
  }

  private static String output(List<String> command) throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().keySet().retainAll(List.of("PATH"));
    Process process = builder.start();
    process.getOutputStream().close();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(String.join(" ", command) + " failed: " + output);
    }
    return output.strip();
  }

  /** Removes the containers too. Close it before its namespace, and before its folder goes. */
  @Override
  public void close() throws IOException {
    try {
      try {
        List<String> removal = new ArrayList<>(List.of("rm", "--force"));
        if (Files.exists(socket()) && removal.addAll(containers())) {
          docker(removal.toArray(String[]::new));
        }
      } finally {
        release();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException(e.toString());
    }
  }

  private void release() throws IOException, InterruptedException {
    engine.stopGently();
    containerd.stopGently();
    for (String mount : Files.readAllLines(Path.of("/proc/self/mounts")).reversed()) {
      String[] fields = mount.split(" ", -1);
      Path point = Path.of(fields[1].translateEscapes());
      if (point.startsWith(folder)) {
        output(List.of("umount", "--lazy", point.toString()));
      } else if (fields[2].startsWith("cgroup")) {
        removeCgroup(point);
      }
    }
  }

  /** Under cgroup v2, a relative parent lies beside the engine's own cgroup. */
  private void removeCgroup(Path hierarchy) throws IOException {
    for (String line : Files.readAllLines(Path.of("/proc/self/cgroup"))) {
      Path own = Path.of(hierarchy + line.split(":", 3)[2]);
      for (Path parent : List.of(own.resolve(cgroup), own.resolveSibling(cgroup))) {
        if (Files.isDirectory(parent)) {
          try (Stream<Path> tree = Files.walk(parent)) {
            for (Path each : tree.filter(Files::isDirectory).toList().reversed()) {
              Files.delete(each);
            }
          }
        }
      }
    }
  }
}
