package dev.davit.it.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.testing.Needs;
import dev.davit.testing.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Runs {@link Soak} in mount and pid namespaces of its own. The properties {@code soak.seed} and
 * {@code soak.faults} choose another run.
 */
class SoakTest {
  @Test
  void nothingIsLostDoubledOrLeaked() throws Exception {
    Needs.root();
    Needs.that(Files.exists(Path.of("/usr/lib/cni/bridge")), "the CNI plugins");
    Needs.that(Stream.of("dockerd", "busybox").allMatch(SoakTest::exists), "dockerd and busybox");
    Programs.VAULT.path();
    Programs.CONSUL.path();

    Process soak =
        new ProcessBuilder(
                "unshare",
                "--pid",
                "--mount-proc",
                "--kill-child",
                // As process 1, the shell collects orphans.
                "sh",
                "-c",
                "\"$@\"; exit",
                "-",
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-Ddavit.home=" + System.getProperty("davit.home"),
                "-Ddavit.checkout=" + System.getProperty("davit.checkout"),
                "-cp",
                System.getProperty("java.class.path"),
                Soak.class.getName(),
                System.getProperty("soak.seed", "1"),
                System.getProperty("soak.faults", "9"),
                Path.of("target/soak.log").toAbsolutePath().toString())
            .redirectErrorStream(true)
            .start();
    try {
      soak.inputReader().lines().forEach(System.out::println);
      assertThat(soak.waitFor()).as("its exit code; see the output and target/soak.log").isZero();
    } finally {
      soak.destroyForcibly();
    }
  }

  private static boolean exists(String program) {
    return Stream.of((System.getenv("PATH") + ":/usr/sbin").split(":"))
        .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
  }
}
