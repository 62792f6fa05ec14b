package dev.davit.api.extension;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a template should see as more than plain data. Put its {@link #data} anywhere in an {@link
 * TemplateAnswer}. The values given here are plain too, or the data of other such values. A
 * {@linkplain View plain value}.
 */
public final class TemplateValue extends View {
  private static final String KIND = "\0kind";

  /** Go's nil, since {@link Data} leaves a null out. */
  public static final TemplateValue NIL = make("nil", null);

  private TemplateValue(Data data) {
    super(data);
  }

  /** A plain value, to add to. A {@link Data} is a map, whose keys a template sees sorted. */
  public static TemplateValue of(Object value) {
    return make("plain", value);
  }

  /** Unlike a map, it keeps its order, prints without its names, and refuses an unknown field. */
  public static TemplateValue struct(Data fields) {
    return make("struct", fields);
  }

  /** Go's {@code time.Time}, in UTC. Its {@code .Time} is itself. */
  public static TemplateValue time(Instant time) {
    return make("time", time.toString());
  }

  /** Empty if the data is just a map. */
  public static Optional<TemplateValue> read(Data data) {
    return data.has(KIND) ? Optional.of(new TemplateValue(data)) : Optional.empty();
  }

  private static TemplateValue make(String kind, @Nullable Object value) {
    return new TemplateValue(Data.builder().put(KIND, kind).put("value", value).build());
  }

  /** Adds the result of a method with no arguments. It hides a key of that name from {@code .}. */
  public TemplateValue member(String name, Object value) {
    return new TemplateValue(data().with("members", members().with(name, value)));
  }

  /** How it prints, and what a function gets that wants a string. */
  public TemplateValue printedAs(String text) {
    return new TemplateValue(data().with("text", text));
  }

  /** What stands for it in JSON, YAML and TOML. */
  public TemplateValue jsonAs(Object value) {
    return new TemplateValue(data().with("json", value));
  }

  /** What a map gives for a key that it lacks, instead of nil. */
  public TemplateValue missingAs(Object value) {
    return new TemplateValue(data().with("missing", value));
  }

  /** One of {@code nil}, {@code plain}, {@code struct} and {@code time}. */
  public String kind() {
    return data().text(KIND);
  }

  /** That of a time is text, as {@link Instant#parse} reads it. */
  public @Nullable Object value() {
    return data().get("value");
  }

  public Data members() {
    return data().block("members");
  }

  public Optional<String> printed() {
    return data().has("text") ? Optional.of(data().text("text")) : Optional.empty();
  }

  public Optional<Object> json() {
    return Optional.ofNullable(data().get("json"));
  }

  public Optional<Object> missing() {
    return Optional.ofNullable(data().get("missing"));
  }
}
