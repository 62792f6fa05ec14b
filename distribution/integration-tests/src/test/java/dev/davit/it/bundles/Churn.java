package dev.davit.it.bundles;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.Awaitility;

/**
 * Tasks that print numbered lines and exit at random, while their driver and a hook are swapped.
 */
public final class Churn {
  public static final int TASKS = 50;
  public static final int SWAPS = 200;

  /** By then, every kind of work has been done once, so pools and caches are full. */
  public static final int WARM_UP = 20;

  public static final String HOOK = "churn";

  // Two runs in a row never end with one code, so a call that a swap repeats can be told apart.
  private static final String SCRIPT =
      """
      exec 3<> <(:)
      run=0
      [ -e runs ] && read -r run <runs
      echo $((++run)) >runs
      RANDOM=$((NOMAD_ALLOC_INDEX * 1000 + run))
      lines=$((1 + RANDOM % 120))
      code=$((1 + run % 2 + RANDOM % 60 * 2))
      for ((line = 1; line <= lines; line++)); do
        [ -e "$1" ] && code=0 && break
        echo $line
        read -r -t 0.25 -u 3
      done
      echo "exit $code after $((line - 1))"
      exit $code
      """;

  private final Path dataDir;

  public Churn(Path dataDir) {
    this.dataDir = dataDir;
  }

  public String job() throws IOException {
    return """
        job "churn" {
          type = "batch"
          group "g" {
            count = %d
            restart {
              attempts = 1000
              interval = "24h"
              delay    = "10ms"
            }
            ephemeral_disk { size = 30 }
            task "churn" {
              driver = "raw_exec"
              config {
                command = "/bin/bash"
                args    = ["%s", "%s"]
              }
              logs { max_files = 1 }
              resources {
                cpu    = 1
                memory = 16
              }
            }
          }
        }
        """
        .formatted(
            TASKS,
            Files.writeString(dataDir.resolve("churn.sh"), SCRIPT),
            dataDir.resolve("enough"));
  }

  public static String version(int round) {
    return "1.0." + round;
  }

  public void deploy(int round) throws IOException {
    TestBundle.exec(version(round)).writeTo(dataDir.resolve("deploy/exec.jar"));
    TestBundle.hook(HOOK, version(round)).writeTo(dataDir.resolve("deploy/churn.jar"));
  }

  /** Lets every task end well. */
  public void finish() throws IOException {
    Files.createFile(dataDir.resolve("enough"));
  }

  /** Checks what a finished task printed against what the agent and the hook made of it. */
  public void verify(String allocation, long restarts) throws IOException {
    List<String> codes = new ArrayList<>();
    int count = 0;
    for (String line :
        Files.readAllLines(dataDir.resolve("alloc/" + allocation + "/alloc/logs/churn.stdout.0"))) {
      if (line.startsWith("exit ")) {
        assertThat(line).endsWith(" after " + count);
        codes.add("exited=" + line.split(" ")[1]);
        count = 0;
      } else {
        assertThat(line).as("the next line of %s", allocation).isEqualTo(String.valueOf(++count));
      }
    }
    assertThat(restarts).as("the restarts of %s", allocation).isEqualTo(codes.size() - 1);

    List<String[]> diary =
        Files.readAllLines(dataDir.resolve("plugins/churn/" + allocation)).stream()
            .map(line -> line.split(" "))
            .toList();
    assertThat(diary.stream().map(entry -> Long.valueOf(entry[0])).toList())
        .as("the calls that the hook counted")
        .isSorted()
        .doesNotHaveDuplicates()
        .hasSizeGreaterThan(SWAPS);
    List<String> seen =
        diary.stream().map(entry -> entry[2]).filter(it -> it.startsWith("exited")).toList();
    assertThat(
            IntStream.range(0, seen.size())
                .filter(at -> at == 0 || !seen.get(at).equals(seen.get(at - 1)))
                .mapToObj(seen::get)
                .toList())
        .isEqualTo(codes)
        .endsWith("exited=0");
  }

  /** What a process holds. */
  public record Holdings(long threads, long descriptors) {
    public static Holdings of(long pid) throws IOException {
      return new Holdings(count(pid, "task"), count(pid, "fd"));
    }

    private static long count(long pid, String what) throws IOException {
      try (Stream<Path> entries = Files.list(Path.of("/proc/" + pid, what))) {
        return entries.count();
      }
    }

    /** Waits for idle threads to end. The allowance is for tasks that are just restarting. */
    public void assertNoMoreAreHeldBy(long pid) {
      Awaitility.await()
          .dontCatchUncaughtExceptions()
          .pollInSameThread()
          .atMost(Duration.ofSeconds(90))
          .untilAsserted(
              () -> {
                Holdings now = of(pid);
                assertThat(now.threads).as("threads").isLessThanOrEqualTo(threads + 8);
                assertThat(now.descriptors).as("descriptors").isLessThanOrEqualTo(descriptors + 8);
              });
    }
  }
}
