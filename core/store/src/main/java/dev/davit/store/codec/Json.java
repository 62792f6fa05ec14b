package dev.davit.store.codec;

import dev.davit.store.StoreException;
import java.io.ByteArrayOutputStream;
import java.time.DateTimeException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.core.json.JsonWriteFeature;

/** Whole documents. Jackson's streaming layer alone, since its data binding is slow to start. */
public final class Json {
  public static final int UNVERSIONED = 0;

  private static final String FORMAT = "format";

  // Whatever was written must be readable: no limit on lengths, and any char survives as an escape.
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .build())
          .disable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
          .disable(JsonWriteFeature.WRITE_NAN_AS_STRINGS)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .build();

  private Json() {}

  public static byte[] write(Object value, int format) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(512);
    try (JsonGenerator out = FACTORY.createGenerator(ObjectWriteContext.empty(), bytes)) {
      if (format == UNVERSIONED) {
        Encoder.write(out, value);
      } else {
        out.writeStartObject().writeNumberProperty(FORMAT, format);
        Encoder.writeFields(out, value);
        out.writeEndObject();
      }
    } catch (JacksonException e) {
      throw new StoreException("cannot be stored: " + e.getOriginalMessage(), e);
    }
    return bytes.toByteArray();
  }

  public static <T> T read(byte[] bytes, Class<T> type, int newestFormat) {
    try (JsonParser in = FACTORY.createParser(ObjectReadContext.empty(), bytes)) {
      in.nextToken();
      if (newestFormat == UNVERSIONED) {
        return type.cast(Decoder.read(in, type));
      }
      checkFormat(in, newestFormat);
      return type.cast(Decoder.readFields(in, type));
    } catch (JacksonException | IllegalArgumentException | DateTimeException e) {
      throw new StoreException("the " + type.getSimpleName() + " is damaged", e);
    }
  }

  private static void checkFormat(JsonParser in, int newest) {
    if (!FORMAT.equals(in.nextName()) || in.nextToken() != JsonToken.VALUE_NUMBER_INT) {
      throw new IllegalArgumentException("no format version");
    }
    if (in.getIntValue() > newest) {
      throw new StoreException(
          "it has format %d, but this Davit reads only up to %d: use a newer Davit"
              .formatted(in.getIntValue(), newest),
          null);
    }
  }
}
