package dev.davit.hook.template.engine.functions;

import static dev.davit.hook.template.engine.functions.Builtin.takes;

import org.jspecify.annotations.Nullable;

/** The functions on regular expressions, which always come first. */
final class Regexes {
  private Regexes() {}

  static @Nullable Builtin find(String name) {
    return switch (name) {
      case "regexMatch" -> matcher();
      case "regexReplaceAll" ->
          takes(3, call -> regex(call).replace(call.text(2), call.text(1), true));
      default -> null;
    };
  }

  static @Nullable Builtin findSprig(String name) {
    return switch (name) {
      case "regexMatch" -> matcher().orElse(false);
      case "mustRegexMatch" -> matcher();
      case "regexFind", "mustRegexFind" ->
          takes(2, call -> String.join("", regex(call).findAll(call.text(1), 1)));
      case "regexFindAll", "mustRegexFindAll" ->
          takes(3, call -> regex(call).findAll(call.text(1), call.size(2)));
      case "regexReplaceAll", "mustRegexReplaceAll" ->
          takes(3, call -> regex(call).replace(call.text(1), call.text(2), true));
      case "regexReplaceAllLiteral", "mustRegexReplaceAllLiteral" ->
          takes(3, call -> regex(call).replace(call.text(1), call.text(2), false));
      case "regexSplit", "mustRegexSplit" ->
          takes(3, call -> regex(call).split(call.text(1), call.size(2)));
      case "regexQuoteMeta" ->
          takes(1, call -> call.text(0).replaceAll("[\\\\.+*?()|\\[\\]{}^$]", "\\\\$0"));
      default -> null;
    };
  }

  private static Builtin matcher() {
    return takes(2, call -> !regex(call).findAll(call.text(1), 1).isEmpty());
  }

  private static Regex regex(Call call) {
    return new Regex(call.text(0), call.budget());
  }
}
