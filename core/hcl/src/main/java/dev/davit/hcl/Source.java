package dev.davit.hcl;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A named text, with no byte order mark and with LF line endings however it was saved. */
public final class Source {
  private final String name;
  private final String text;
  private final @Nullable String defect;

  private Source(String name, String text, @Nullable String defect) {
    this.name = name;
    String ending = text.contains("\n") ? "\r\n" : "\r";
    this.text = text.substring(text.startsWith("\uFEFF") ? 1 : 0).replace(ending, "\n");
    this.defect = defect;
  }

  public static Source of(String name, String text) {
    return text.length() > Limits.FILE_BYTES ? tooLarge(name) : new Source(name, text, null);
  }

  /** Decodes UTF-8, or UTF-16 that has a byte order mark. */
  public static Source of(String name, byte[] bytes) {
    if (bytes.length > Limits.FILE_BYTES) {
      return tooLarge(name);
    }
    int mark = bytes.length < 2 ? 0 : (bytes[0] & 0xff) << 8 | (bytes[1] & 0xff);
    Charset charset =
        mark == 0xfeff || mark == 0xfffe ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8;
    CharBuffer text = CharBuffer.allocate(bytes.length);
    CoderResult result = charset.newDecoder().decode(ByteBuffer.wrap(bytes), text, true);
    String defect =
        result.isError() ? "The text is not valid " + charset + " here. Save it as UTF-8." : null;
    return new Source(name, text.flip().toString(), defect);
  }

  /** Reads no more than the size limit allows. */
  public static Source read(String name, InputStream input) throws IOException {
    return of(name, input.readNBytes(Limits.FILE_BYTES + 1));
  }

  public static Source read(Path file) throws IOException {
    try (InputStream input = Files.newInputStream(file)) {
      return read(file.toString(), input);
    }
  }

  private static Source tooLarge(String name) {
    return new Source(
        name, "", "The file is larger than the limit of " + (Limits.FILE_BYTES >> 20) + " MiB.");
  }

  public String name() {
    return name;
  }

  public String text() {
    return text;
  }

  /** Why the text stops short, if it is too large or badly encoded. Parsing reports this. */
  public Optional<Diagnostic> defect() {
    return Optional.ofNullable(defect)
        .map(message -> Diagnostic.error(range(text.length(), text.length()), message));
  }

  public Range range(int start, int end) {
    return new Range(this, start, end);
  }

  @Override
  public String toString() {
    return name;
  }
}
