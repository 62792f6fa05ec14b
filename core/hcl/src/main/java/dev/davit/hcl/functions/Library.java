package dev.davit.hcl.functions;

import java.util.Collections;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The functions by name. */
public final class Library {
  private static final Map<String, Builtin> FUNCTIONS = new HashMap<>();

  static {
    add(NumberFunction.values());
    add(TextFunction.values());
    add(CollectionFunction.values());
    add(EncodingFunction.values());
    add(FileFunction.values());
    add(TimeFunction.values());
    add(CryptoFunction.values());
    add(NetworkFunction.values());
  }

  private Library() {}

  private static void add(Builtin[] family) {
    for (Builtin function : family) {
      FUNCTIONS.put(function.toString().toLowerCase(Locale.ROOT), function);
    }
  }

  public static Optional<Builtin> find(String name) {
    return Optional.ofNullable(FUNCTIONS.get(name));
  }

  public static Set<String> names() {
    return Collections.unmodifiableSet(FUNCTIONS.keySet());
  }
}
