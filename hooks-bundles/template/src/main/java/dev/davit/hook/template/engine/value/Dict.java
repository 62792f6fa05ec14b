package dev.davit.hook.template.engine.value;

import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;

/** A Go map. Templates always see its keys in order. */
public final class Dict extends TreeMap<String, Object> {
  private final Object zero;

  public Dict() {
    this(Nil.NIL);
  }

  /** A map whose missing keys give {@code zero}. */
  public Dict(Object zero) {
    this(zero, Bytes::compare);
  }

  public Dict(Object zero, Comparator<String> order) {
    super(order);
    this.zero = zero;
  }

  public static Dict copyOf(Map<String, Object> entries) {
    Dict copy = new Dict();
    copy.putAll(entries);
    return copy;
  }

  public Object getOrZero(String key) {
    return getOrDefault(key, zero);
  }
}
