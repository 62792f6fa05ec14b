package dev.davit.api.data;

import java.util.function.Function;

/**
 * Names a value that hooks hand to other hooks and to drivers. The value travels as {@link Data},
 * so its writer and reader need not share a class.
 *
 * <p>Immutable, so any thread may use it without blocking. Keys are matched by name, so a
 * successor's finds what its predecessor shared.
 */
public final class SharedKey<T extends View> {
  private final String name;
  private final Function<Data, T> reader;

  private SharedKey(String name, Function<Data, T> reader) {
    this.name = name;
    this.reader = reader;
  }

  public static <T extends View> SharedKey<T> of(String name, Function<Data, T> reader) {
    return new SharedKey<>(name, reader);
  }

  public String name() {
    return name;
  }

  public T read(Data data) {
    return reader.apply(data);
  }
}
