package dev.davit.it.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Holds the agent's threads and descriptors to what it had with no task, plus an allowance. */
final class AgentHoldings {
  /** For what starts on first use: pollers, pools of threads, and idle connections. */
  private static final int ALLOWANCE = 30;

  private static final int DESCRIPTORS_OF_A_TASK = 4;

  /** Virtual threads that bundles start on first use, and keep. */
  private static final int UPKEEP = 3;

  private final Rig rig;
  private final int idleVirtualThreads;
  private final int idleThreads;
  private final int idleDescriptors;
  private List<String> threads;
  private List<String> descriptors;

  AgentHoldings(Rig rig) throws Exception {
    this.rig = rig;
    count();
    idleThreads = threads.size();
    idleDescriptors = descriptors.size();
    idleVirtualThreads = virtualThreads().size();
  }

  void check(int tasks) throws IOException {
    count();
    assertThat(threads).as("threads").hasSizeLessThanOrEqualTo(idleThreads + ALLOWANCE);
    assertThat(descriptors)
        .as("descriptors")
        .hasSizeLessThanOrEqualTo(idleDescriptors + ALLOWANCE + DESCRIPTORS_OF_A_TASK * tasks)
        .noneMatch(file -> file.contains("/alloc/") && file.endsWith("(deleted)"));
  }

  /** For an agent that has no task any more. The kernel does not know of virtual threads. */
  void checkVirtualThreads() throws Exception {
    List<String> dumped = virtualThreads();
    assertThat(dumped).as("virtual threads").hasSizeLessThanOrEqualTo(idleVirtualThreads + UPKEEP);
    assertThat(dumped)
        .map(it -> it.replaceAll("#\\d+| virtual .*|@\\w+", ""))
        .doesNotHaveDuplicates();
  }

  private List<String> virtualThreads() throws Exception {
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    String pid = Long.toString(rig.agent().command().pid());
    Path dump = rig.dataDir().resolveSibling("threads.txt");
    rig.network().run(jcmd, pid, "Thread.dump_to_file", "-overwrite", dump.toString());
    return Stream.of(Files.readString(dump).split("\n\n"))
        .filter(thread -> thread.contains("\" virtual") && thread.contains("dev.davit."))
        .toList();
  }

  private void count() throws IOException {
    Path process = Path.of("/proc/" + rig.agent().command().pid());
    threads = describe(process.resolve("task"), it -> Files.readString(it.resolve("comm")).strip());
    descriptors = describe(process.resolve("fd"), it -> Files.readSymbolicLink(it).toString());
  }

  private static List<String> describe(Path folder, Description description) throws IOException {
    List<String> descriptions = new ArrayList<>();
    for (Path entry : LeakAudit.list(folder)) {
      try {
        descriptions.add(description.of(entry));
      } catch (IOException _) {
        // It has just gone.
      }
    }
    return descriptions;
  }

  @Override
  public String toString() {
    return threads.size() + " threads, " + descriptors.size() + " descriptors";
  }

  private interface Description {
    String of(Path entry) throws IOException;
  }
}
