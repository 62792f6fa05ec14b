package dev.davit.api.driver;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import java.util.List;

/**
 * A program to run inside a running task, with the task's user, variables and limits. A {@linkplain
 * View plain value}.
 */
public final class Command extends View {
  public Command(Data data) {
    super(data);
  }

  /** The program and its arguments, which no shell reads. */
  public static Command of(List<String> words) {
    if (words.isEmpty() || words.getFirst().isEmpty()) {
      throw new IllegalArgumentException("the command is empty");
    }
    return new Command(Data.EMPTY.with("words", words));
  }

  /** On a terminal, all output counts as standard output. */
  public Command onTerminal() {
    return new Command(data().with("terminal", true));
  }

  public List<String> words() {
    return data().texts("words");
  }

  public boolean hasTerminal() {
    return data().flag("terminal");
  }
}
