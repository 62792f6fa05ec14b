package dev.davit.cli.console;

/** The looks that text can have on a terminal. */
public enum Style {
  PLAIN(0),
  BOLD(1),
  DIM(2),
  RED(31),
  GREEN(32),
  YELLOW(33),
  CYAN(36);

  private final int code;

  Style(int code) {
    this.code = code;
  }

  /** Text with a look, which a table's cell or a part of a line may be. */
  public record Styled(Style style, String text) {
    @Override
    public String toString() {
      return text;
    }
  }

  public Styled of(String text) {
    return new Styled(this, text);
  }

  /** The word for a state, in the colour of how well things stand. */
  public static Styled status(String word) {
    Style style =
        switch (word) {
          case "running", "ready", "successful", "healthy", "active", "success" -> GREEN;
          case "pending", "blocked", "paused", "initializing", "ineligible", "warning" -> YELLOW;
          case "failed", "lost", "down", "unknown", "unhealthy", "disconnected", "failure" -> RED;
          default -> PLAIN;
        };
    return style.of(word);
  }

  String paint(String text) {
    return this == PLAIN ? text : "\033[" + code + "m" + text + "\033[0m";
  }
}
