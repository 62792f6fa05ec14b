package dev.davit.fuzzing;

import static org.assertj.core.api.Assertions.assertThatNoException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Replays each input that once found a fault. Its folder names its parser. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FindingsTest {
  static List<Path> findings() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of("src/test/resources/findings"))) {
      return files.filter(Files::isRegularFile).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("findings")
  void isReadOrRefusedInWords(Path file) throws IOException {
    Parser parser =
        Parser.valueOf(file.getParent().getFileName().toString().toUpperCase(Locale.ROOT));
    byte[] text = Files.readAllBytes(file);

    assertThatNoException().isThrownBy(() -> parser.check(text));
  }
}
