package dev.davit.http.server;

import dev.davit.api.data.Data;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.JsonRecyclerPools;

/** Writes trees of maps, lists, streams and scalars. A stream is written as it is made. */
public final class Json {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .streamReadConstraints(StreamReadConstraints.builder().maxTokenCount(1_000_000).build())
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET, StreamWriteFeature.AUTO_CLOSE_CONTENT)
          .disable(StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
          .recyclerPool(JsonRecyclerPools.newBoundedPool(4))
          .build();

  private static final ObjectWriteContext INDENTING =
      new ObjectWriteContext.Base() {
        @Override
        public PrettyPrinter getPrettyPrinter() {
          return new DefaultPrettyPrinter();
        }
      };

  private Json() {}

  static JsonParser parser(byte[] bytes) {
    return FACTORY.createParser(ObjectReadContext.empty(), bytes);
  }

  public static byte[] bytes(Object value) {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    write(value, text, false);
    return text.toByteArray();
  }

  public static void write(@Nullable Object value, OutputStream out, boolean indent) {
    try (JsonGenerator json =
        FACTORY.createGenerator(indent ? INDENTING : ObjectWriteContext.empty(), out)) {
      write(value, json);
    }
  }

  private static void write(@Nullable Object value, JsonGenerator json) {
    switch (value) {
      case null -> json.writeNull();
      case String text -> json.writeString(text);
      case Long number -> json.writeNumber(number);
      case Integer number -> json.writeNumber(number);
      case Boolean flag -> json.writeBoolean(flag);
      case Data data -> {
        json.writeStartObject();
        data.keys().forEach(name -> write(data.get(name), json.writeName(name)));
        json.writeEndObject();
      }
      case Map<?, ?> map -> {
        json.writeStartObject();
        map.forEach((name, item) -> write(item, json.writeName(String.valueOf(name))));
        json.writeEndObject();
      }
      case Iterable<?> items -> {
        json.writeStartArray();
        items.forEach(item -> write(item, json));
        json.writeEndArray();
      }
      case Stream<?> items -> {
        json.writeStartArray();
        items.forEachOrdered(item -> write(item, json));
        json.writeEndArray();
      }
      case Instant time -> json.writeString(time.toString());
      case Duration duration -> json.writeNumber(duration.toNanos());
      case Double number -> json.writeNumber(number);
      case Number number -> json.writeNumber(new BigDecimal(number.toString()));
      case byte[] bytes -> json.writeBinary(bytes);
      default -> throw new IllegalStateException("not JSON: " + value.getClass().getName());
    }
  }
}
