package dev.davit.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ProgramsTest {
  @Test
  void nomadIsThePinnedVersion() throws Exception {
    Process nomad = new ProcessBuilder(Programs.NOMAD.path().toString(), "version").start();
    assertThat(nomad.getInputStream()).asString(UTF_8).startsWith("Nomad v1.11.3");
    assertThat(nomad.waitFor()).isZero();
  }
}
