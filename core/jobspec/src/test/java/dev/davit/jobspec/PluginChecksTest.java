package dev.davit.jobspec;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.job.BlockCheck;
import dev.davit.api.job.CheckedBlock;
import dev.davit.hcl.Source;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PluginChecksTest {
  /** Does what a template's text asks. */
  public static final class Obedient implements BlockCheck {
    @Override
    public void check(CheckedBlock block) {
      switch (block.data().text("data")) {
        case "refuse" -> block.refuse("data", "No " + block.path() + ".");
        case "throw" -> throw new IllegalStateException("hunter2");
        case "link" -> throw new NoClassDefFoundError("hunter2");
        case "recurse" -> check(block);
        default -> block.warn("data", 2, "Odd.");
      }
    }
  }

  /** Minds a task's second template. */
  public static final class Choosy implements BlockCheck {
    @Override
    public void check(CheckedBlock block) {
      block.refuse("template.1.data", "Not in " + block.path() + " " + block.data().text("name"));
    }
  }

  private final List<String> loaded = new ArrayList<>();

  private Reading check(Class<?> type, String task) {
    PluginClasses classes =
        (name, borrower) -> {
          loaded.add(name);
          borrower.use(Class.forName(name));
        };
    String descriptor =
        "format = 1\nhook \"h\" {\nserves = [\"task.template\"]\ncheck = \"%s\"\n}"
            .formatted(type.getName());
    Catalog catalog = Catalog.of(Source.of("plugins.hcl", descriptor), classes);
    return Reading.of(Reading.file("", "", task), Catalog.merge(List.of(Reading.BARE, catalog)));
  }

  private static String template(String data) {
    return "template {;destination = \"a\";data = " + data + ";}";
  }

  @Test
  void aCheckIsLoadedOnlyForJobsWithItsBlocks() {
    assertThat(check(Obedient.class, "").warnings()).isEmpty();
    assertThat(loaded).isEmpty();

    check(Obedient.class, template("\"refuse\"")).assertRefused("No task.template.");
    assertThat(loaded).containsExactly(Obedient.class.getName());
  }

  @Test
  void aDriverChecksItsOwnTasksAndPointsIntoTheirBlocks() {
    String descriptor = "format = 1\ndriver \"far\" { check = \"" + Choosy.class.getName() + "\" }";
    Catalog far =
        Catalog.of(
            Source.of("plugins.hcl", descriptor), (_, borrower) -> borrower.use(Choosy.class));
    Catalog catalog = Catalog.merge(List.of(Reading.FULL, far));
    String job =
        Reading.file(
            "", "", template("\"one\"") + ";" + template("\"two\"").replace("\"a\"", "\"b\""));
    assertThat(Reading.of(job, catalog).errors()).isEmpty();

    Reading reading = Reading.of(job.replace("plain", "far"), catalog);

    reading.assertRefused("Not in task t");
    assertThat(reading.diagnostics().all().getFirst().range().text()).isEqualTo("data = \"two\"");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "hook \"h\" {;data = \"refuse\";}",
        "meta = {;\"davit.hook.h.data\" = \"refuse\";}"
      })
  void aHookChecksItsOwnConfig(String config) {
    Reading reading = check(Obedient.class, config);

    reading.assertRefused("No hook.");
    assertThat(reading.diagnostics().all().getFirst().range().text()).matches("(?s)data|meta = .*");
  }

  @Test
  void aLineOfAHeredocIsFoundInTheJobFile() {
    Reading reading = check(Obedient.class, template("<<-T;  one;  two;  three;  T"));

    assertThat(reading.result()).isPresent();
    assertThat(reading.diagnostics().all().getFirst().range().text()).isEqualTo("two");
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"one\\ntwo\"", "<<T;${\"one\\nmore\"};two;T"})
  void otherwiseTheAttributeIsShown(String data) {
    assertThat(check(Obedient.class, template(data)).diagnostics().all().getFirst().range().text())
        .startsWith("data = ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"throw", "link", "recurse"})
  void aCheckThatFailsOnlyWarns(String data) {
    Reading reading = check(Obedient.class, template("\"" + data + "\""));

    assertThat(reading.result()).isPresent();
    assertThat(reading.warnings())
        .singleElement()
        .asString()
        .contains("The check of hook \"h\" failed")
        .doesNotContain("hunter2");
  }

  @Test
  void aClassThatIsNoCheckOnlyWarns() {
    assertThat(check(String.class, template("\"a\"")).warnings())
        .singleElement()
        .asString()
        .contains("ClassCastException");
  }
}
