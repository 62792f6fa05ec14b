package dev.davit.cli.console;

import dev.davit.client.Json;
import java.io.PrintStream;

/** Standard output or error. Only {@link #raw} lets control characters through. */
public final class Output {
  private final PrintStream stream;
  private final boolean terminal;
  private boolean colour;

  public Output(PrintStream stream, boolean terminal, boolean colour) {
    this.stream = stream;
    this.terminal = terminal;
    this.colour = colour;
  }

  public boolean isTerminal() {
    return terminal;
  }

  public boolean hasColour() {
    return colour;
  }

  public void setColour(boolean colour) {
    this.colour = colour;
  }

  /** One line of these parts, of which any may be {@link Style.Styled}. */
  public void line(Object... parts) {
    stream.println(render(parts));
  }

  /** Text that may have several lines, and tabs. */
  public void lines(Style style, String text) {
    for (String line : text.stripTrailing().split("\r?\n", -1)) {
      line(style.of(line.replace("\t", "    ")));
    }
  }

  /** An empty line and a title. */
  public void heading(String title) {
    line();
    line(Style.BOLD.of(title));
  }

  public void table(Table table) {
    stream.println(String.join("\n", table.lines(this)));
  }

  /** The table or, if it has no rows, the sentence. */
  public void table(Table table, String ifEmpty) {
    if (table.isEmpty()) {
      line(ifEmpty);
    } else {
      table(table);
    }
  }

  public void json(Json json) {
    stream.println(Text.visibleJson(json.toPrettyString()));
  }

  /** For bytes that the user asked for as they are, such as a log. */
  public PrintStream raw() {
    return stream;
  }

  /** What {@link #line} would print, without the newline. */
  public String render(Object... parts) {
    StringBuilder line = new StringBuilder();
    for (Object part : parts) {
      String text = Text.visible(part.toString());
      line.append(
          colour && part instanceof Style.Styled styled ? styled.style().paint(text) : text);
    }
    return line.toString();
  }
}
