package dev.davit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.launcher.config.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MachineTest {
  @TempDir Path root;

  @Test
  void namesAllThatIsMissing() throws IOException {
    install("opt/cni/bin/bridge", "usr/lib/cni/portmap");
    Machine machine = new Machine(new Host(1000, Map.of()), root);

    assertThat(machine.bridgeTrouble())
        .contains("as root", "install iptables", "CNI plugins host-local, firewall (");
    assertThat(machine.gitTrouble()).isEqualTo("install git");
    assertThat(machine.buildTrouble(root.resolve("jre"))).contains("JDK 25", "Maven");
  }

  @Test
  void findsProgramsWhereTheAgentLooks() throws IOException {
    install("usr/sbin/iptables", "tools/git", "tools/mvn", "jdk/bin/javac");
    for (String plugin : new String[] {"bridge", "host-local", "firewall", "portmap"}) {
      install("usr/lib/cni/" + plugin);
    }
    Machine machine = new Machine(new Host(0, Map.of("PATH", ":/tools")), root);

    assertThat(machine.bridgeTrouble()).isEmpty();
    assertThat(machine.gitTrouble()).isEmpty();
    assertThat(machine.buildTrouble(root.resolve("jdk"))).isEmpty();
  }

  private void install(String... programs) throws IOException {
    for (String program : programs) {
      Files.createDirectories(root.resolve(program).getParent());
      Files.setAttribute(Files.createFile(root.resolve(program)), "unix:mode", 0755);
    }
  }
}
