package dev.davit.it.releases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.it.process.AgentProcess;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** What a release answered, by path. A later one may add fields, and must keep the rest. */
final class Answers {
  private static final JsonMapper JSON = JsonMapper.shared();

  private Answers() {}

  static void record(AgentProcess agent, List<String> paths, Path file) throws Exception {
    ObjectNode answers = JSON.createObjectNode();
    for (String path : paths) {
      answers.set(path, ask(agent, path));
    }
    Files.writeString(file, answers.toPrettyString() + "\n");
  }

  static void compare(AgentProcess agent, Path file, Predicate<String> isIgnored) throws Exception {
    JsonNode answers = JSON.readTree(file);
    assertThat(answers).isNotEmpty();
    for (String path : answers.propertyNames()) {
      assertKept(path + " ", answers.get(path), ask(agent, path), isIgnored);
    }
  }

  private static JsonNode ask(AgentProcess agent, String path) throws Exception {
    HttpResponse<String> answer = agent.call("GET", path, "", agent.token());
    assertThat(answer.statusCode()).as("%s: %s", path, answer.body()).isEqualTo(200);
    return answer.headers().firstValue("Content-Type").orElse("").contains("json")
        ? JSON.readTree(answer.body())
        : JSON.stringNode(answer.body());
  }

  private static void assertKept(
      String place, JsonNode then, JsonNode now, Predicate<String> isIgnored) {
    if (then.isObject() && now.isObject()) {
      for (String field : then.propertyNames()) {
        if (!isIgnored.test(field)) {
          assertKept(place + "." + field, then.get(field), now.path(field), isIgnored);
        }
      }
    } else if (then.isArray() && now.isArray() && then.size() == now.size()) {
      for (int i = 0; i < then.size(); i++) {
        assertKept(place + "[" + i + "]", then.get(i), now.get(i), isIgnored);
      }
    } else {
      assertThat((Object) now).as(place).isEqualTo(then);
    }
  }
}
