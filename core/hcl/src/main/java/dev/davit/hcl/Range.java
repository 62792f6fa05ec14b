package dev.davit.hcl;

/** A stretch of a source, as offsets into its text. The end is exclusive. */
public record Range(Source source, int start, int end) {
  /** Counts from 1. */
  public int line() {
    int line = 1;
    for (int i = 0; i < start; i++) {
      line += source.text().charAt(i) == '\n' ? 1 : 0;
    }
    return line;
  }

  /** Counts characters, from 1. */
  public int column() {
    return source.text().codePointCount(lineStart(), start) + 1;
  }

  public String text() {
    return source.text().substring(start, end);
  }

  /** From the start of this range to the end of a later one. */
  public Range to(Range last) {
    return new Range(source, start, last.end);
  }

  int lineStart() {
    return source.text().lastIndexOf('\n', start - 1) + 1;
  }

  @Override
  public String toString() {
    return source.name() + ":" + line() + ":" + column();
  }
}
