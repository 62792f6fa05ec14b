package dev.davit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.launcher.config.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What {@code davit doctor} finds out without a plugin. A trouble is empty if all is well.
 *
 * @param root of the file system
 */
record Machine(Host host, Path root) {
  private static final String CNI_PATH = "/opt/cni/bin:/usr/lib/cni:/usr/libexec/cni";
  private static final List<String> CNI_PLUGINS =
      List.of("bridge", "host-local", "firewall", "portmap");

  String bridgeTrouble() {
    List<String> needs = new ArrayList<>();
    if (host.uid() != 0) {
      needs.add("run the agent as root");
    }
    if (!has("iptables", host.variable("PATH") + ":/usr/sbin:/sbin")) {
      needs.add("install iptables");
    }
    List<String> missing = CNI_PLUGINS.stream().filter(name -> !has(name, CNI_PATH)).toList();
    if (!missing.isEmpty()) {
      needs.add(
          "install the CNI plugins %s (Debian: containernetworking-plugins)"
              .formatted(String.join(", ", missing)));
    }
    return String.join("; ", needs);
  }

  String gitTrouble() {
    return has("git", host.variable("PATH")) ? "" : "install git";
  }

  String buildTrouble(Path javaHome) {
    List<String> needs = new ArrayList<>();
    if (!Files.isExecutable(javaHome.resolve("bin/javac"))) {
      needs.add("install JDK 25 (Debian: openjdk-25-jdk-headless)");
    }
    if (!has("mvn", host.variable("PATH"))) {
      needs.add("install Maven");
    }
    return String.join("; ", needs);
  }

  /** Java maps the archive only if it suits. */
  String classArchiveTrouble(Path home) throws IOException {
    String mapped = new String(Files.readAllBytes(root.resolve("proc/self/maps")), UTF_8);
    return mapped.contains(home.resolve("lib/davit.jsa").toString())
        ? ""
        : "run " + home.resolve("lib/archive-classes") + " as its owner";
  }

  String shimAdvice() {
    return ("Tasks need a %s that may hold programs, and a Davit built for this processor (%s) and"
            + " C library; if it was not, build it here")
        .formatted(host.temporaryFolder(), System.getProperty("os.arch"));
  }

  private boolean has(String program, String searchPath) {
    return Stream.of(searchPath.split(":"))
        .filter(folder -> folder.startsWith("/"))
        .map(folder -> Path.of(root.toString(), folder, program))
        .anyMatch(file -> Files.isRegularFile(file) && Files.isExecutable(file));
  }
}
