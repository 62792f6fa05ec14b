package dev.davit.hcl;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Each case in jobs.txt is a file that Davit and the real Nomad both read. Its lines {@code #flag},
 * {@code #env} and {@code #file} are its inputs. One with no job gets a job that shows its locals
 * and its variable {@code v}.
 */
class JobParityTest {
  private static final String SHOWING_JOB =
      """
      job "j" {
        meta {
          locals = jsonencode(local)
          v      = jsonencode(try(var.v, null))
        }
      }
      """;

  @TempDir Path folder;

  /** What is compared of a job, a group or a task. */
  private record Outline(String name, Map<String, String> meta, List<Outline> parts) {
    static Outline of(EvaluatedBlock block) {
      Map<String, String> meta = new TreeMap<>();
      for (EvaluatedBlock inner : block.blocks("meta")) {
        inner.attributes().forEach(entry -> meta.put(entry.name(), entry.value().asString()));
      }
      Stream<EvaluatedBlock> parts = block.blocks().stream().filter(it -> !it.labels().isEmpty());
      return new Outline(block.labels().getFirst(), meta, parts.map(Outline::of).toList());
    }

    static Outline of(Value json) {
      Map<String, Value> fields = json.asMap();
      Map<String, String> meta = new TreeMap<>();
      if (!fields.get("Meta").isNull()) {
        fields.get("Meta").asMap().forEach((key, value) -> meta.put(key, value.asString()));
      }
      Value parts = fields.getOrDefault("TaskGroups", fields.getOrDefault("Tasks", Value.NULL));
      return new Outline(
          fields.get("Name").asString(),
          meta,
          parts.isNull() ? List.of() : parts.asList().stream().map(Outline::of).toList());
    }
  }

  @TestFactory
  Stream<DynamicTest> filesGiveWhatNomadGives() throws IOException {
    return Arrays.stream(Verdict.cases("jobs.txt").replace("<space>", " ").split("(?m)^=== "))
        .skip(1)
        .map(text -> text.split("\n", 2))
        .map(parts -> DynamicTest.dynamicTest(parts[0], () -> compare(parts[0], parts[1])));
  }

  private void compare(String title, String body) throws Exception {
    String text = body.contains("job \"j\"") ? body : body + SHOWING_JOB;
    Inputs inputs = inputs(text);
    Nomad.Answer nomad = Nomad.read(text, inputs);
    Diagnostics diagnostics = new Diagnostics();
    Optional<EvaluatedBlock> davit = Hcl.evaluate(Source.of("job.hcl", text), inputs, diagnostics);

    Verdict verdict = Verdict.of(title);
    assertThat(!nomad.job().isNull())
        .as("Nomad accepts %s%n%s", title, nomad.errors())
        .isEqualTo(verdict.nomadAccepts);
    assertThat(!diagnostics.hasErrors())
        .as("Davit accepts %s%n%s", title, diagnostics.render())
        .isEqualTo(verdict.davitAccepts);
    if (verdict == Verdict.SAME) {
      assertThat(Outline.of(davit.orElseThrow().blocks("job").getFirst()))
          .as(title)
          .isEqualTo(Outline.of(nomad.job()));
    }
  }

  private Inputs inputs(String text) {
    Map<String, String> flags = new HashMap<>();
    Map<String, String> environment = new HashMap<>();
    List<Source> files = new ArrayList<>();
    for (String line : text.lines().toList()) {
      String[] words = line.split("[ =]", 3);
      switch (words[0]) {
        case "#flag" -> flags.put(words[1], words[2]);
        case "#env" -> environment.put(words[1], words[2]);
        case "#file" -> files.add(Source.of(words[1], words[2].replace("\\n", "\n")));
        default -> {}
      }
    }
    return new Inputs(flags, files, environment, folder);
  }
}
