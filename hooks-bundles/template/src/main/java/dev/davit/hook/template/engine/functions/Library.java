package dev.davit.hook.template.engine.functions;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds functions by name. Each is made only when it is asked for, so unused ones cost nothing. */
public final class Library {
  private static final String SPRIG = "sprig_";

  private Library() {}

  public static @Nullable Builtin find(String name) {
    return name.startsWith(SPRIG)
        ? first(
            name.substring(SPRIG.length()),
            List.of(
                SprigText::find,
                SprigValues::find,
                SprigMath::find,
                SprigCollections::find,
                Encodings::findSprig,
                Regexes::findSprig))
        : first(
            name,
            List.of(
                GoFunctions::find,
                Helpers::find,
                Texts::find,
                Arithmetic::find,
                Groupings::find,
                Encodings::find,
                Regexes::find));
  }

  private static @Nullable Builtin first(
      String name, List<Function<String, @Nullable Builtin>> groups) {
    for (Function<String, @Nullable Builtin> group : groups) {
      Builtin found = group.apply(name);
      if (found != null) {
        return found;
      }
    }
    return null;
  }
}
