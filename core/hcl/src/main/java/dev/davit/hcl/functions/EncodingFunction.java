package dev.davit.hcl.functions;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.hcl.Value;
import dev.davit.hcl.ValueException;
import dev.davit.hcl.value.JsonReader;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;

/** Values to and from the text of other formats. */
enum EncodingFunction implements Builtin {
  BASE64DECODE,
  BASE64ENCODE,
  CSVDECODE,
  JSONDECODE,
  JSONENCODE,
  URLENCODE,
  YAMLDECODE,
  YAMLENCODE;

  @Override
  public Arity arity() {
    return Arity.exactly(1);
  }

  @Override
  public Value call(Arguments in) {
    return switch (this) {
      case BASE64DECODE -> Value.of(utf8(base64(in.string(0))));
      case BASE64ENCODE ->
          Value.of(Base64.getEncoder().encodeToString(in.string(0).getBytes(UTF_8)));
      case CSVDECODE -> new CsvReader(in.string(0), in.budget()).read();
      case JSONDECODE -> new JsonReader(in.string(0), in.budget()).document();
      case JSONENCODE -> Value.of(JsonWriter.write(in.get(0)));
      case URLENCODE ->
          Value.of(URLEncoder.encode(in.string(0), UTF_8).replace("*", "%2A").replace("%7E", "~"));
      case YAMLDECODE -> YamlReader.read(in.string(0), in.budget());
      case YAMLENCODE -> Value.of(YamlWriter.write(in.get(0), in.budget()));
    };
  }

  static byte[] base64(String text) {
    String joined = text.replace("\n", "").replace("\r", "");
    if (joined.length() % 4 != 0) {
      throw new ValueException("The text is not padded Base64.");
    }
    try {
      return Base64.getDecoder().decode(joined);
    } catch (IllegalArgumentException e) {
      throw new ValueException("The text is not Base64.");
    }
  }

  static String utf8(byte[] bytes) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw new ValueException("The content is not UTF-8 text.");
    }
  }
}
