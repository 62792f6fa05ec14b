package dev.davit.hook.standard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.EventTypes;
import dev.davit.api.PluginException;
import dev.davit.testkit.FakeHookContext;
import dev.davit.testkit.FakePluginContext;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ValidateTest {
  private final FakePluginContext node = new FakePluginContext(Path.of("/unused"));
  private final FakeHookContext task = new FakeHookContext(Path.of("/unused"));

  private String refusal() throws Exception {
    Validate validate = new Validate();
    validate.start(node);
    try {
      validate.create(task).prestart();
      return "";
    } catch (PluginException e) {
      assertThat(e.eventType()).contains(EventTypes.FAILED_VALIDATION);
      assertThat(e.isRecoverable()).isFalse();
      return e.getMessage();
    }
  }

  @Test
  void deniesRootUnderAnyNameForCheckedDriversOnly() throws Exception {
    for (String root : List.of("root", "0", "root:daemon")) {
      task.with("user", root).with("driver", "raw_exec");
      assertThat(refusal()).isEmpty();
      task.with("driver", "exec");
      assertThat(refusal()).contains("user.denylist");
    }
    task.with("user", "nobody");
    assertThat(refusal()).isEmpty();
  }

  @Test
  void optionsReplaceTheDefaults() throws Exception {
    node.nodeOptions()
        .putAll(Map.of("user.denylist", "ann, bob", "user.checked_drivers", "raw_exec"));
    task.with("user", "root");
    assertThat(refusal()).isEmpty();
    task.with("user", "bob");
    assertThat(refusal()).contains("\"bob\"");
  }

  @Test
  void appliesBothDriverLists() throws Exception {
    node.nodeOptions().put("driver.allowlist", "exec,docker");
    assertThat(refusal()).contains("driver.allowlist");
    node.nodeOptions().put("driver.allowlist", "exec, raw_exec");
    assertThat(refusal()).isEmpty();
    node.nodeOptions().put("driver.denylist", "raw_exec");
    assertThat(refusal()).contains("driver.denylist");
  }

  @Test
  void checksServiceNamesAfterInterpolation() throws Exception {
    task.with("service", List.of(Map.of("name", "web-${ZONE}")));
    task.variables().put("ZONE", "a".repeat(59));
    assertThat(refusal()).isEmpty();
    for (String zone : List.of("a_b", "", "a".repeat(60))) {
      task.variables().put("ZONE", zone);
      assertThat(refusal()).contains("\"web-" + zone + "\"");
    }
  }
}
