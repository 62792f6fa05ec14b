package dev.davit.cli.console;

import java.util.ArrayList;
import java.util.List;

/** Some lines at the bottom of a terminal that are drawn again in place. */
public final class LiveBlock {
  private final Output output;
  private int height;

  public LiveBlock(Output output) {
    this.output = output;
  }

  public void draw(List<Object> title, Table table) {
    List<String> lines = new ArrayList<>();
    lines.add(output.render(title.toArray()));
    lines.addAll(table.lines(output));
    String erase = height == 0 ? "" : "\033[" + height + "F\033[J";
    // Wrapping is off meanwhile, as a wrapped line would spoil the count.
    output.raw().print(erase + "\033[?7l" + String.join("\n", lines) + "\033[?7h\n");
    height = lines.size();
  }
}
