package dev.davit.jobspec.schema;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An attribute or a block of a job. The chained methods are for declaring it, in this package; it
 * never changes afterwards.
 */
public final class Field {
  /** How a job file writes a field. */
  public enum Syntax {
    ATTRIBUTE,
    BLOCK,
    EITHER,
    LABEL,
    /** It exists only in JSON. */
    NONE
  }

  /** What becomes of a job that uses a field which no plugin serves. */
  public enum Unserved {
    /** The core acts on it, or whoever acts on the block around it. */
    ACCEPTED,
    WARNED,
    REFUSED
  }

  private final String name;
  private final String json;
  private final Kind kind;
  private final @Nullable Shape shape;
  private Syntax syntax;
  private String jsonAlias = "";
  private @Nullable Object fallback;
  private boolean keepsZero;
  private boolean defaultsOnReading;
  private boolean implied;
  private boolean inherited;
  private boolean required;
  private boolean nonEmpty;
  private List<String> choices = List.of();
  private long min;
  private long max;
  private Unserved unserved = Unserved.ACCEPTED;
  private List<Object> harmless = List.of();
  private List<String> refusedWith = List.of();
  private String advice = "";

  private Field(String name, String json, Kind kind, @Nullable Shape shape) {
    this.name = name;
    this.json = json;
    this.kind = kind;
    this.shape = shape;
    this.syntax = kind.isNested() || kind.isMap() ? Syntax.BLOCK : Syntax.ATTRIBUTE;
    this.min = kind == Kind.DURATION ? 0 : Integer.MIN_VALUE;
    this.max = kind == Kind.DURATION ? Long.MAX_VALUE : Integer.MAX_VALUE;
  }

  static Field of(Kind kind, String name, String json) {
    return new Field(name, json, kind, null);
  }

  static Field label(String json) {
    return text("name", json).writtenAs(Syntax.LABEL);
  }

  static Field text(String name, String json) {
    return of(Kind.TEXT, name, json);
  }

  static Field texts(String name, String json) {
    return of(Kind.TEXTS, name, json);
  }

  static Field number(String name, String json) {
    return of(Kind.NUMBER, name, json);
  }

  static Field flag(String name, String json) {
    return of(Kind.FLAG, name, json);
  }

  static Field duration(String name, String json) {
    return of(Kind.DURATION, name, json);
  }

  static Field map(String name, String json) {
    return of(Kind.TEXT_MAP, name, json);
  }

  static Field opaque(String name, String json) {
    return of(Kind.OPAQUE, name, json);
  }

  static Field block(String name, String json, Field... fields) {
    return block(name, json, new Shape(fields));
  }

  static Field block(String name, String json, Shape shape) {
    return new Field(name, json, Kind.BLOCK, shape);
  }

  static Field blocks(String name, String json, Field... fields) {
    return blocks(name, json, new Shape(fields));
  }

  static Field blocks(String name, String json, Shape shape) {
    return new Field(name, json, Kind.BLOCKS, shape);
  }

  static Field keyedBlocks(String name, String json, Field... fields) {
    return new Field(name, json, Kind.KEYED_BLOCKS, new Shape(fields));
  }

  Field writtenAs(Syntax form) {
    syntax = form;
    return this;
  }

  /** A second JSON field, whose blocks come first. */
  Field alsoFrom(String alias) {
    jsonAlias = alias;
    return this;
  }

  /** Zero, false or empty is a value of its own here, and JSON has null for an absent one. */
  Field nullable() {
    keepsZero = true;
    return this;
  }

  /** The default for when it is absent. */
  Field or(Object value) {
    return nullable().orIfZero(value);
  }

  /** The default for when it is absent, zero or empty. */
  Field orIfZero(Object value) {
    fallback =
        switch (value) {
          case Integer number -> number.longValue();
          case Duration duration -> duration.toNanos();
          default -> value;
        };
    return this;
  }

  /** Its default is there even in a job that is not canonicalized. */
  Field early() {
    defaultsOnReading = true;
    return this;
  }

  /** A block that is there, with its defaults, even if it is not written. */
  Field implied() {
    implied = true;
    return this;
  }

  /** A block that passes from job to group, or from group to task, attribute by attribute. */
  Field inherited() {
    inherited = true;
    return this;
  }

  /** A job file without it does not parse. */
  Field required() {
    required = true;
    return this;
  }

  /** A job without it parses, but is not valid. */
  Field nonEmpty() {
    nonEmpty = true;
    return this;
  }

  Field oneOf(String... values) {
    choices = List.of(values);
    return this;
  }

  Field atLeast(long least) {
    return between(least, max);
  }

  Field between(long least, long most) {
    min = least;
    max = most;
    return this;
  }

  /** Unless a plugin serves it, a job that uses it runs with a warning. */
  Field warned() {
    unserved = Unserved.WARNED;
    return this;
  }

  /** Unless a plugin serves it, a job that uses it is refused. */
  Field refused() {
    unserved = Unserved.REFUSED;
    return this;
  }

  /** A block that is warned of, and refused if it sets any of these. */
  Field refusedWith(String... attributes) {
    refusedWith = List.of(attributes);
    return warned();
  }

  /** Values that, like the default, need no plugin. */
  Field except(Object... values) {
    harmless = List.of(values);
    return this;
  }

  /** A sentence for the warning or refusal. */
  Field advise(String sentence) {
    advice = sentence;
    return this;
  }

  /** Its name in a job file, and its key in a job's data. */
  public String name() {
    return name;
  }

  /** Its name in JSON; empty if it exists only in job files. */
  public String json() {
    return json;
  }

  public String jsonAlias() {
    return jsonAlias;
  }

  public Kind kind() {
    return kind;
  }

  /** The fields of a nested block. */
  public Shape shape() {
    return Objects.requireNonNull(shape, name);
  }

  public Syntax syntax() {
    return syntax;
  }

  public @Nullable Object fallback() {
    return fallback;
  }

  public boolean keepsZero() {
    return keepsZero;
  }

  public boolean defaultsOnReading() {
    return defaultsOnReading;
  }

  public boolean isImplied() {
    return implied;
  }

  public boolean isInherited() {
    return inherited;
  }

  public boolean isRequired() {
    return required;
  }

  public boolean mustNotBeEmpty() {
    return nonEmpty;
  }

  public List<String> choices() {
    return choices;
  }

  public long min() {
    return min;
  }

  public long max() {
    return max;
  }

  public Unserved unserved() {
    return unserved;
  }

  public List<String> attributesThatRefuse() {
    return refusedWith;
  }

  public String advice() {
    return advice;
  }

  /** Whether a value asks for anything that would not happen without it. */
  public boolean matters(@Nullable Object value) {
    return value != null && !value.equals(fallback) && !harmless.contains(value);
  }
}
