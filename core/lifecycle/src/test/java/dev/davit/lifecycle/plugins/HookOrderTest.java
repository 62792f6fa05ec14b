package dev.davit.lifecycle.plugins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.hook.Stage;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class HookOrderTest {
  private static HookOrder.Position hook(String name, Stage stage, String after, String before) {
    return new HookOrder.Position(name, stage, Set.of(after), Set.of(before));
  }

  @Test
  void stageComesFirstThenWishesThenName() throws Exception {
    List<HookOrder.Position> hooks =
        List.of(
            hook("a", Stage.RUN, "absent", ""),
            hook("b", Stage.CUSTOM, "d", ""),
            hook("c", Stage.CUSTOM, "", ""),
            hook("d", Stage.CUSTOM, "", ""),
            hook("e", Stage.CUSTOM, "", "c"),
            hook("z", Stage.ADMIT, "", ""));

    assertThat(HookOrder.sort(hooks)).containsExactly("z", "d", "b", "e", "c", "a");
  }

  @Test
  void aCycleNamesItsMembersOnly() {
    List<HookOrder.Position> hooks =
        List.of(
            hook("bystander", Stage.RUN, "", ""),
            hook("early", Stage.ADMIT, "late", ""),
            hook("late", Stage.RENDER, "", ""));

    assertThatThrownBy(() -> HookOrder.sort(hooks))
        .hasMessageEndingWith(
            ": early (stage admit) runs after late (stage render) runs after early (stage admit)");
  }

  @Test
  void aHookOfBothKindsIsListedInItsPlaceAmongEach() {
    assertThat(HookOrder.merge(List.of("dir", "net", "csi"), List.of("check", "net", "stats")))
        .containsExactly("dir", "check", "net", "csi", "stats");
  }
}
