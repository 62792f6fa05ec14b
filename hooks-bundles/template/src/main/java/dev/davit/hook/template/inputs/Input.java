package dev.davit.hook.template.inputs;

import dev.davit.api.data.Data;
import java.util.List;

/** One call of a function that reads from outside the template. */
public record Input(String function, List<String> arguments) {
  public static final String ENV = "env";
  public static final String FILE = "file";

  public static Input from(Data data) {
    return new Input(data.text("function"), data.texts("arguments"));
  }

  public Data toData() {
    return Data.builder().put("function", function).put("arguments", arguments).build();
  }

  /** Only the first argument, which is a path or a name. The others may be secrets. */
  @Override
  public String toString() {
    return function + (arguments.isEmpty() ? "" : " \"" + arguments.getFirst() + "\"");
  }
}
