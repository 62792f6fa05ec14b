package dev.davit.fuzzing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * What Jazzer calls. Most targets give its bytes to a parser as they are. The others take them as
 * choices for a well-formed text, since few mutations get past the syntax.
 */
public final class Fuzzer {
  private static Parser parser = Parser.HCL;
  private static UnaryOperator<byte[]> toText = bytes -> bytes;
  private static Path findings = Path.of("");

  private Fuzzer() {}

  /** Takes the target's name, and the folder of its dictionary and findings. */
  public static void fuzzerInitialize(String[] arguments) throws IOException {
    String target = arguments[0];
    Path folder = Path.of(arguments[1]);
    String name = target.replaceFirst("-.*", "");
    parser = Parser.valueOf(name.toUpperCase(Locale.ROOT));
    findings = Files.createDirectories(folder.resolve("findings").resolve(name));
    List<String> words =
        Files.readAllLines(folder.resolve(target + ".dict")).stream()
            .map(word -> word.replace("\"", ""))
            .toList();
    toText =
        switch (target) {
          case "hcl-calls" -> written(new HclCalls()::write);
          case "job-fields" -> written(JobFields::write);
          case "template-calls" -> written(new TemplateCalls(words)::write);
          default -> bytes -> bytes;
        };
  }

  private static UnaryOperator<byte[]> written(Function<Choices, String> writer) {
    return bytes -> writer.apply(new Choices(bytes)).getBytes(UTF_8);
  }

  public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
    byte[] text = toText.apply(bytes);
    try {
      parser.check(text);
    } catch (RuntimeException | Error e) {
      keepIfShortest(text, e);
      throw e;
    }
  }

  private static void keepIfShortest(byte[] text, Throwable fault) throws IOException {
    int place = Arrays.stream(fault.getStackTrace()).limit(8).toList().toString().hashCode();
    Path file = findings.resolve("%s-%08x".formatted(fault.getClass().getSimpleName(), place));
    if (!Files.exists(file) || Files.size(file) > text.length) {
      Files.write(file, text);
    }
  }
}
