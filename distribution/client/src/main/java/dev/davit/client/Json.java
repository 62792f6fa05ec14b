package dev.davit.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Base64;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An immutable JSON value. Reading is lenient, as the API leaves out zero values: what is missing,
 * null or of another type reads as empty, zero or false.
 */
public final class Json {
  private static final Json NULL = new Json(null);

  /** A String, Boolean, Number, list of Json, map of Json, or null. */
  private final @Nullable Object value;

  Json(@Nullable Object value) {
    this.value = value;
  }

  /**
   * Reads JSON text.
   *
   * @throws IllegalArgumentException if it is not one JSON value
   */
  public static Json parse(String text) {
    return JsonText.parse(text.getBytes(UTF_8));
  }

  /**
   * Copies strings, numbers, booleans, null, maps, collections and {@code Json} values. As in the
   * API, a {@code byte[]} becomes base64 and a {@link Duration} nanoseconds.
   *
   * @throws IllegalArgumentException for any other type
   */
  public static Json of(@Nullable Object value) {
    if (value == null) {
      return NULL;
    } else if (value instanceof Json json) {
      return json;
    } else if (value instanceof String || value instanceof Boolean) {
      return new Json(value);
    } else if (value instanceof Number number) {
      return number(new BigDecimal(number.toString()));
    } else if (value instanceof byte[] bytes) {
      return new Json(Base64.getEncoder().encodeToString(bytes));
    } else if (value instanceof Duration duration) {
      return new Json(duration.toNanos());
    } else if (value instanceof Collection<?> items) {
      return new Json(items.stream().map(Json::of).toList());
    } else if (value instanceof Map<?, ?> map) {
      Map<String, Json> members = new LinkedHashMap<>();
      map.forEach((name, member) -> members.put(String.valueOf(name), of(member)));
      return new Json(Collections.unmodifiableMap(members));
    }
    throw new IllegalArgumentException("JSON cannot hold a " + value.getClass().getName());
  }

  static Json number(BigDecimal number) {
    boolean fitsLong = number.scale() == 0 && number.unscaledValue().bitLength() < Long.SIZE;
    return fitsLong ? new Json(number.longValue()) : new Json(number);
  }

  /** An object with no members, to which {@link #with} adds. */
  public static Json object() {
    return new Json(Map.of());
  }

  /** A copy of this object with one member set to {@link #of} the value. */
  public Json with(String name, @Nullable Object member) {
    Map<String, Json> members = new LinkedHashMap<>(members());
    members.put(name, of(member));
    return new Json(Collections.unmodifiableMap(members));
  }

  /** The member of this name. */
  public Json get(String name) {
    return members().getOrDefault(name, NULL);
  }

  /** An object's members, in order. */
  @SuppressWarnings("unchecked")
  public Map<String, Json> members() {
    return value instanceof Map ? (Map<String, Json>) value : Map.of();
  }

  /** An array's items. */
  @SuppressWarnings("unchecked")
  public List<Json> items() {
    return value instanceof List ? (List<Json>) value : List.of();
  }

  /** Whether it is null or missing. */
  public boolean isNull() {
    return value == null;
  }

  /** A string, or a number or boolean as it is written. */
  public String asText() {
    return value == null || value instanceof List || value instanceof Map ? "" : value.toString();
  }

  /** A number, without its fraction. */
  public long asLong() {
    return value instanceof Number number ? number.longValue() : 0;
  }

  /** A number, without its fraction. */
  public int asInt() {
    return value instanceof Number number ? number.intValue() : 0;
  }

  /** A number. */
  public double asDouble() {
    return value instanceof Number number ? number.doubleValue() : 0;
  }

  /** Whether it is {@code true}. */
  public boolean asBoolean() {
    return value instanceof Boolean truth && truth;
  }

  /**
   * The bytes of a base64 string.
   *
   * @throws DavitException if the string is not base64
   */
  public byte[] asBytes() {
    try {
      return Base64.getDecoder().decode(asText());
    } catch (IllegalArgumentException e) {
      throw new DavitException("the data is not base64", e);
    }
  }

  /** A time, in Unix nanoseconds or RFC 3339. Empty for the zero times that mean "never". */
  public Optional<Instant> asTime() {
    try {
      Instant time =
          value instanceof String text
              ? OffsetDateTime.parse(text).toInstant()
              : Instant.EPOCH.plusNanos(asLong());
      return time.isAfter(Instant.EPOCH) ? Optional.of(time) : Optional.empty();
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }

  /** An array's items, each {@link #asText}. */
  public List<String> asTexts() {
    return items().stream().map(Json::asText).toList();
  }

  /** An object's members, each {@link #asText}. */
  public Map<String, String> asTextMap() {
    return mapMembers(Json::asText);
  }

  <T> List<T> mapItems(Function<Json, T> view) {
    return items().stream().map(view).toList();
  }

  <T> Map<String, T> mapMembers(Function<Json, T> view) {
    Map<String, T> views = new LinkedHashMap<>();
    members().forEach((name, member) -> views.put(name, view.apply(member)));
    return Collections.unmodifiableMap(views);
  }

  <T> Optional<T> map(Function<Json, T> view) {
    return isNull() ? Optional.empty() : Optional.of(view.apply(this));
  }

  @Nullable Object value() {
    return value;
  }

  /** Indented JSON text. */
  public String toPrettyString() {
    return JsonText.write(this, true);
  }

  /** JSON text on one line. */
  @Override
  public String toString() {
    return JsonText.write(this, false);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Json json && Objects.equals(value, json.value);
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(value);
  }
}
