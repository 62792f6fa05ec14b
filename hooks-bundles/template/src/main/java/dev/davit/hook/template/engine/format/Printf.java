package dev.davit.hook.template.engine.format;

import dev.davit.hook.template.engine.value.Budget;
import dev.davit.hook.template.engine.value.Nil;
import dev.davit.hook.template.engine.value.Numbers;
import java.util.List;
import java.util.Optional;

/** Go's {@code printf}, which writes its complaints into the result. */
public final class Printf {
  private static final int WIDEST = 1_000_000;

  private final String format;
  private final int lastBracket;
  private final List<Object> values;
  private final Printer printer;
  private int at;
  private int next;
  private boolean indexed;
  private boolean badIndex;

  private Printf(String format, List<Object> values, Budget budget) {
    this.format = format;
    this.lastBracket = format.lastIndexOf(']');
    this.values = values;
    this.printer = new Printer(budget);
  }

  public static String format(String format, List<Object> values, Budget budget) {
    return new Printf(format, values, budget).run();
  }

  private String run() {
    for (int percent = format.indexOf('%'); percent >= 0; percent = format.indexOf('%', at)) {
      printer.append(format.substring(at, percent));
      at = percent + 1;
      directive();
    }
    printer.append(format.substring(at));
    if (!indexed && next < values.size()) {
      for (int i = next; i < values.size(); i++) {
        printer.append(i == next ? "%!(EXTRA " : ", ");
        printer.typed(values.get(i), Verb.PLAIN);
      }
      printer.append(")");
    }
    return printer.text();
  }

  private void directive() {
    badIndex = false;
    String flags = takeAll("#0+- ");
    int width = number("%!(BADWIDTH)").orElse(0);
    int precision = -1;
    if (take('.')) {
      boolean starred = format.startsWith("*", at);
      precision = number("%!(BADPREC)").orElse(starred ? -1 : 0);
    }
    index();
    if (at == format.length()) {
      printer.append("%!(NOVERB)");
      return;
    }
    int letter = format.codePointAt(at);
    at += Character.charCount(letter);
    if (letter == '%') {
      printer.append("%");
    } else if (badIndex || next >= values.size()) {
      printer.append("%!" + Character.toString(letter) + (badIndex ? "(BADINDEX)" : "(MISSING)"));
    } else {
      Verb verb = new Verb(width < 0 ? flags + "-" : flags, Math.abs(width), precision, letter);
      printer.value(values.get(next++), verb, 0);
    }
  }

  /** A width or a precision: digits, or a star for the next value. */
  private Optional<Integer> number(String complaint) {
    index();
    Optional<Long> number;
    if (take('*')) {
      Object value = next < values.size() ? values.get(next++) : Nil.NIL;
      number = value instanceof Long given ? Optional.of(given) : Optional.empty();
    } else {
      String digits = takeAll("0123456789");
      if (digits.isEmpty()) {
        return Optional.empty();
      }
      number = Numbers.integer(digits, 10);
    }
    number = number.filter(size -> size >= -WIDEST && size <= WIDEST);
    printer.append(number.isEmpty() ? complaint : "");
    return number.map(Long::intValue);
  }

  /** An optional {@code [n]}, which chooses the next value. */
  private void index() {
    if (take('[')) {
      indexed = true;
      int close = at > lastBracket ? -1 : format.indexOf(']', at);
      long index = close < 0 ? 0 : Numbers.integer(format.substring(at, close), 10).orElse(0L);
      at = Math.max(at, close + 1);
      if (index >= 1 && index <= values.size()) {
        next = (int) index - 1;
      } else {
        badIndex = true;
      }
    }
  }

  private boolean take(char c) {
    boolean found = at < format.length() && format.charAt(at) == c;
    at += found ? 1 : 0;
    return found;
  }

  private String takeAll(String characters) {
    int start = at;
    while (at < format.length() && characters.indexOf(format.charAt(at)) >= 0) {
      at++;
    }
    return format.substring(start, at);
  }
}
