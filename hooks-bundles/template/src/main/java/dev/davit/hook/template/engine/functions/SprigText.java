package dev.davit.hook.template.engine.functions;

import static dev.davit.hook.template.engine.functions.Builtin.atLeast;
import static dev.davit.hook.template.engine.functions.Builtin.takes;

import dev.davit.hook.template.engine.format.Printer;
import dev.davit.hook.template.engine.format.Quoting;
import dev.davit.hook.template.engine.value.Budget;
import dev.davit.hook.template.engine.value.Bytes;
import dev.davit.hook.template.engine.value.Dict;
import dev.davit.hook.template.engine.value.Failure;
import dev.davit.hook.template.engine.value.Nil;
import dev.davit.hook.template.engine.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sprig's functions on strings and paths. */
final class SprigText {
  private SprigText() {}

  static @Nullable Builtin find(String name) {
    return switch (name) {
      case "upper" -> Texts.find("toUpper");
      case "lower" -> Texts.find("toLower");
      case "title" -> text(text -> mapInitials(text, SprigText::separates, Character::toTitleCase));
      case "trim" -> Texts.find("trimSpace");
      case "trimAll", "trimall" -> Texts.find("trim");
      case "trimPrefix", "trimSuffix" -> Texts.find(name);
      case "replace" -> Texts.find("replaceAll");
      case "untitle" -> text(text -> mapInitials(text, Texts::isSpace, Character::toLowerCase));
      case "swapcase" -> text(text -> Texts.map(text, SprigText::swapCase));
      case "nospace" -> text(text -> text.replaceAll("(?U)\\s", ""));
      case "initials" -> text(text -> text.replaceAll("(?U)\\s*+(\\S)?\\S*+", "$1"));
      case "snakecase" -> text(text -> separateWords(text, "_"));
      case "kebabcase" -> text(text -> separateWords(text, "-"));
      case "camelcase" -> text(SprigText::camelCase);
      case "repeat" -> takes(2, call -> Texts.repeat(call.text(1), call.size(0), call.budget()));
      case "substr" -> takes(3, call -> part(call.text(2), call.size(0), call.size(1)));
      case "trunc" -> takes(2, call -> truncate(call.text(1), call.size(0)));
      case "abbrev" -> takes(2, call -> abbreviate(call.text(1), call.size(0)));
      case "wrap" -> takes(2, call -> wrap(call, call.text(1), "\n", false));
      case "wrapWith" -> takes(3, call -> wrap(call, call.text(2), call.text(1), true));
      case "contains" ->
          takes(2, call -> Groupings.contains(call.text(1), call.text(0), call.budget()));
      case "hasPrefix" -> takes(2, call -> call.text(1).startsWith(call.text(0)));
      case "hasSuffix" -> takes(2, call -> call.text(1).endsWith(call.text(0)));
      case "quote" -> each(text -> Quoting.quote(text, '"', false));
      case "squote" -> each(text -> "'" + text + "'");
      case "cat" -> each(text -> text);
      case "indent" -> takes(2, SprigText::indent);
      case "nindent" -> takes(2, call -> "\n" + indent(call));
      case "plural" -> takes(3, call -> call.text(call.integer(2) == 1 ? 0 : 1));
      case "toString" -> takes(1, call -> call.printed(0));
      case "toStrings" -> takes(1, call -> texts(call.value(0), call.budget()));
      case "sortAlpha" ->
          takes(
              1,
              call -> texts(call.value(0), call.budget()).stream().sorted(Bytes::compare).toList());
      case "join" ->
          takes(
              2,
              call -> Texts.join(texts(call.value(1), call.budget()), call.text(0), call.budget()));
      case "splitList" -> takes(2, call -> split(call, -1));
      case "split" -> takes(2, call -> numbered(split(call, -1)));
      case "splitn" -> takes(3, call -> numbered(split(call, call.size(1))));
      case "base", "osBase" -> text(SprigText::base);
      case "dir", "osDir" -> text(path -> clean(path.substring(0, path.lastIndexOf('/') + 1)));
      case "clean", "osClean" -> text(SprigText::clean);
      case "ext", "osExt" ->
          text(
              path ->
                  path.lastIndexOf('.') > path.lastIndexOf('/')
                      ? path.substring(path.lastIndexOf('.'))
                      : "");
      case "isAbs", "osIsAbs" -> takes(1, call -> call.text(0).startsWith("/"));
      default -> null;
    };
  }

  private static Builtin text(UnaryOperator<String> change) {
    return takes(1, call -> change.apply(call.text(0)));
  }

  private static Builtin each(UnaryOperator<String> change) {
    return atLeast(
        0,
        call ->
            Texts.join(
                texts(call.values(), call.budget()).stream().map(change).toList(),
                " ",
                call.budget()));
  }

  /** The items of a list, or a single value, printed. Nil is left out. */
  private static List<String> texts(Object value, Budget budget) {
    List<String> texts = new ArrayList<>();
    for (Object item : Values.plain(value) instanceof List<?> list ? list : List.of(value)) {
      if (item != Nil.NIL) {
        texts.add(Printer.print(item, budget));
        budget.steps(1 + texts.getLast().length() / 32);
      }
    }
    return texts;
  }

  /** Changes each character that starts the text or follows a separator. */
  private static String mapInitials(String text, IntPredicate separates, IntUnaryOperator change) {
    StringBuilder result = new StringBuilder();
    boolean initial = true;
    for (int c : text.codePoints().toArray()) {
      result.appendCodePoint(initial ? change.applyAsInt(c) : c);
      initial = separates.test(c);
    }
    return result.toString();
  }

  private static boolean separates(int c) {
    return c < 0x80 ? c != '_' && !Character.isLetterOrDigit(c) : Texts.isSpace(c);
  }

  private static int swapCase(int c) {
    return Character.isUpperCase(c) ? Character.toLowerCase(c) : Character.toUpperCase(c);
  }

  private static String separateWords(String text, String separator) {
    // A number joins the word before it, unless small letters follow: Bld4Floor3rd.
    return text.replaceAll(
            "(?<=[\\p{Ll}\\d])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})|(?<=\\p{L})(?=\\d++\\p{Ll})|[-_\\s]",
            separator)
        .toLowerCase(Locale.ROOT);
  }

  private static String camelCase(String text) {
    return Pattern.compile("(?:^([-_\\s]*+)|[-_\\s])([^-_\\s])([^-_\\s]*+)")
        .matcher(text)
        .replaceAll(
            word -> {
              // Capitals that start a word are one syllable: HTTPServer.
              String rest = word.group(3);
              boolean capitals =
                  Character.isUpperCase(word.group(2).charAt(0))
                      && !rest.isEmpty()
                      && Character.isUpperCase(rest.charAt(0));
              return Matcher.quoteReplacement(
                  Objects.toString(word.group(1), "")
                      + word.group(2).toUpperCase(Locale.ROOT)
                      + (capitals ? rest.toLowerCase(Locale.ROOT) : rest));
            });
  }

  /** Counts bytes, as Go does. A negative bound means that end of the text. */
  private static String part(String text, int start, int end) {
    byte[] bytes = Bytes.of(text);
    int from = Math.max(0, start);
    int to = end < 0 ? bytes.length : Math.min(end, bytes.length);
    if (from > to) {
      throw new Failure("the start is past the end");
    }
    return Bytes.text(Arrays.copyOfRange(bytes, from, to));
  }

  private static String truncate(String text, int length) {
    return length < 0 ? part(text, Bytes.of(text).length + length, -1) : part(text, 0, length);
  }

  private static String abbreviate(String text, int width) {
    return width < 4 || Bytes.of(text).length <= width ? text : part(text, 0, width - 3) + "...";
  }

  private static String wrap(Call call, String text, String newline, boolean breakWords) {
    int width = Math.max(1, call.size(0));
    List<String> lines = new ArrayList<>();
    int at = 0;
    while (text.length() - at > width) {
      if (text.charAt(at) == ' ') {
        at++;
        continue;
      }
      int space = text.substring(at, at + width + 1).lastIndexOf(' ');
      int end = space >= 0 ? at + space : breakWords ? at + width : text.indexOf(' ', at);
      if (end < 0) {
        break;
      }
      call.budget().steps(1);
      lines.add(text.substring(at, end));
      at = text.charAt(end) == ' ' ? end + 1 : end;
    }
    lines.add(text.substring(at));
    return Texts.join(lines, newline.isEmpty() ? "\n" : newline, call.budget());
  }

  private static String indent(Call call) {
    String margin = Texts.repeat(" ", call.size(0), call.budget());
    return margin + Texts.replace(call.text(1), "\n", "\n" + margin, call.budget());
  }

  private static List<Object> split(Call call, int most) {
    return Texts.split(call.text(call.count() - 1), call.text(0), most, call.budget());
  }

  private static Dict numbered(List<Object> parts) {
    Dict dict = new Dict("");
    parts.forEach(part -> dict.put("_" + dict.size(), part));
    return dict;
  }

  private static String base(String path) {
    return Arrays.stream(path.split("/", -1))
        .filter(name -> !name.isEmpty())
        .reduce((_, last) -> last)
        .orElse(path.isEmpty() ? "." : "/");
  }

  private static String clean(String path) {
    boolean absolute = path.startsWith("/");
    List<String> names = new ArrayList<>();
    for (String name : path.split("/", -1)) {
      if (name.equals("..") && !names.isEmpty() && !names.getLast().equals("..")) {
        names.removeLast();
      } else if (!name.isEmpty() && !name.equals(".") && !(absolute && name.equals(".."))) {
        names.add(name);
      }
    }
    return (absolute ? "/" : names.isEmpty() ? "." : "") + String.join("/", names);
  }
}
