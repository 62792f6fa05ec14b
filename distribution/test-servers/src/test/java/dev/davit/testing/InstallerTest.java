package dev.davit.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstallerTest {
  private static final List<String> PACKAGES = List.of("tool=1.2", "extra");

  @TempDir Path folder;

  /** In the script, {@code $5} is the folder to install into. */
  private Installer installerThatRuns(String script) throws IOException {
    Path program = Files.writeString(folder.resolve("micromamba"), "#!/bin/sh\n" + script);
    Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));
    return new Installer(folder.resolve("cache"), program.toString());
  }

  @Test
  void installsOnceForManyWhoAsk() throws Exception {
    Installer installer = installerThatRuns("mkdir \"$5\"; echo \"$*\" >> \"$0.calls\"");
    Callable<Path> install = () -> installer.install(PACKAGES);
    try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
      for (Future<Path> prefix : threads.invokeAll(Collections.nCopies(8, install))) {
        assertThat(prefix.get()).isEqualTo(folder.resolve("cache/tool-1.2_extra"));
      }
    }
    assertThat(Files.readAllLines(folder.resolve("micromamba.calls")))
        .singleElement()
        .asString()
        .endsWith("--override-channels -c conda-forge tool=1.2 extra");
  }

  @Test
  void aFailedInstallSaysWhyAndIsStartedAfresh() throws IOException {
    Installer failing = installerThatRuns("mkdir -p \"$5/half\"; echo no such package; exit 1");
    assertThatIOException()
        .isThrownBy(() -> failing.install(PACKAGES))
        .withMessageContaining("no such package");

    assertThat(installerThatRuns("mkdir \"$5\"").install(PACKAGES).resolve("half")).doesNotExist();
  }

  @Test
  void aMissingMicromambaIsNamed() {
    Installer installer = new Installer(folder, folder.resolve("micromamba").toString());
    assertThatIOException()
        .isThrownBy(() -> installer.install(PACKAGES))
        .withMessageContaining("micromamba");
  }
}
