package dev.davit.hook.template.engine.format;

import dev.davit.hook.template.engine.value.Nil;
import dev.davit.hook.template.engine.value.Numbers;
import java.util.regex.Pattern;

/** What an unquoted scalar means in YAML 1.1, as Go reads it. */
final class YamlScalars {
  private static final Pattern NUMERIC = Pattern.compile("[-+]?\\.?\\d.*");

  private YamlScalars() {}

  static Object resolve(String text) {
    return switch (text) {
      case "", "~", "null", "Null", "NULL" -> Nil.NIL;
      case "y", "Y", "yes", "Yes", "YES", "on", "On", "ON", "true", "True", "TRUE" -> true;
      case "n", "N", "no", "No", "NO", "off", "Off", "OFF", "false", "False", "FALSE" -> false;
      case ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF" -> Double.POSITIVE_INFINITY;
      case "-.inf", "-.Inf", "-.INF" -> Double.NEGATIVE_INFINITY;
      case ".nan", ".NaN", ".NAN" -> Double.NaN;
      default -> {
        String digits = NUMERIC.matcher(text).matches() ? text.replace("_", "") : "";
        yield Numbers.integer(digits)
            .<Object>map(number -> number)
            .or(() -> Numbers.decimal(digits))
            .orElse(text);
      }
    };
  }
}
