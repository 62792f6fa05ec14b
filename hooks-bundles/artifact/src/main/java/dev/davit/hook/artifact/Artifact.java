package dev.davit.hook.artifact;

import dev.davit.api.Environment;
import dev.davit.api.data.Data;
import dev.davit.api.hook.TaskContext;
import java.util.Map;

/** An {@code artifact} block, with its variables filled in. An empty owner is the agent. */
record Artifact(
    Source source,
    Mode mode,
    Destination destination,
    Map<String, String> headers,
    boolean insecure,
    String owner) {

  enum Mode {
    ANY,
    FILE,
    DIR
  }

  static Artifact read(Data block, TaskContext task) throws Refusal {
    Environment environment = task.environment();
    Data filled = block.mapTexts(environment::interpolate);
    return new Artifact(
        Source.parse(filled.text("source"), filled.textMap("options")),
        switch (block.text("mode")) {
          case "file" -> Mode.FILE;
          case "dir" -> Mode.DIR;
          default -> Mode.ANY;
        },
        Destination.of(block.text("destination"), task),
        filled.textMap("headers"),
        block.flag("insecure"),
        block.flag("chown") ? task.task().user() : "");
  }
}
