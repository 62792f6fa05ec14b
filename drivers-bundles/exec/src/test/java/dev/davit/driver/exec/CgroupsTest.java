package dev.davit.driver.exec;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class CgroupsTest {
  private static final List<String> MOUNTS =
      List.of(
          "1 0 0:1 / /proc rw - proc proc rw",
          "2 0 0:2 / /my\\040cgroups rw shared:4 - cgroup2 cgroup2 rw",
          "3 0 0:3 /box /cg/cpu rw - cgroup cgroup rw,cpu",
          "4 0 0:4 /box /cg/freezer rw - cgroup cgroup rw,freezer");

  @Test
  void findsTheAgentsOwnInEachHierarchy() {
    List<String> own = List.of("3:cpu:/box", "2:freezer:/box/a", "0::/system.slice/a:b.service");
    assertThat(Cgroups.locate("", own, MOUNTS))
        .containsExactly(Path.of("/my cgroups/system.slice/a:b.service"));
    assertThat(Cgroups.locate("freezer", own, MOUNTS)).containsExactly(Path.of("/cg/freezer/a"));
  }

  @Test
  void findsNoneThatNoMountShows() {
    List<String> own = List.of("2:freezer:/boxes", "0::/../other");
    assertThat(Cgroups.locate("", own, MOUNTS)).isEmpty();
    assertThat(Cgroups.locate("freezer", own, MOUNTS)).isEmpty();
  }
}
