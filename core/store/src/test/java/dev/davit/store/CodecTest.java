package dev.davit.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.AssignedPort;
import dev.davit.api.data.Data;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CodecTest {
  private record Note(String text, List<Note> replies) {}

  private record Everything(
      String text,
      int small,
      long large,
      double fraction,
      boolean flag,
      Instant time,
      Duration span,
      Map<DayOfWeek, Set<Integer>> days,
      Optional<Note> note,
      Data data,
      AssignedPort view) {}

  private static final Everything FULL =
      new Everything(
          "naïve \"😀\"\n",
          -1,
          Long.MAX_VALUE,
          0.1,
          true,
          Instant.ofEpochSecond(5, 1),
          Duration.ofNanos(7),
          Map.of(DayOfWeek.MONDAY, Set.of(1)),
          Optional.of(new Note("a", List.of(new Note(null, List.of())))),
          Data.of(
              Map.of(
                  "whole",
                  1L,
                  "round",
                  1.0,
                  "endless",
                  Double.POSITIVE_INFINITY,
                  "list",
                  Arrays.asList("1", null, false, Map.of("in", List.of())))),
          AssignedPort.of("http", "::1", 80));

  @Test
  void everyTypeComesBackEqual() {
    assertThat(Codec.decode(Codec.encode(FULL), Everything.class)).isEqualTo(FULL);
  }

  @Property(seed = "1", tries = 200)
  void anyTextComesBackEqualEvenWithHalvesOfCharacters(
      @ForAll @CharRange(from = 0, to = 0x7f) @CharRange(from = 0xd7f0, to = 0xe010) String text) {
    Note note = new Note(text, List.of());
    assertThat(Codec.decode(Codec.encode(note), Note.class)).isEqualTo(note);
  }

  @Test
  void longKeysAndValuesComeBack() {
    Data data = Data.of(Map.of("k".repeat(100_000), "v".repeat(1_000_000)));
    assertThat(Codec.decode(Codec.encode(data), Data.class)).isEqualTo(data);
  }

  @Test
  void absentFieldsAreEmptyAndUnknownOnesAreSkipped() {
    byte[] json = "{\"later\":{\"text\":[1]},\"small\":3}".getBytes(UTF_8);
    assertThat(Codec.decode(json, Everything.class))
        .isEqualTo(
            new Everything(
                "", 3, 0, 0, false, null, null, Map.of(), Optional.empty(), Data.EMPTY, null));
  }

  @Test
  void whatAnAbsentFieldWouldBeIsNotWritten() {
    Everything empty = Codec.decode("{}".getBytes(UTF_8), Everything.class);
    assertThat(Codec.encode(empty)).asString(UTF_8).isEqualTo("{}");
    assertThat(Codec.encode(new Note(null, List.of())))
        .asString(UTF_8)
        .isEqualTo("{\"text\":null}");
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 9_223_372_035L, 9_223_372_036L, 9_223_372_037L, 31_556_889_864_403_199L})
  void timesComeBackOnBothSidesOfWhatNanosecondsHold(long seconds) {
    for (int nanos : List.of(0, 999_999_999)) {
      for (long signed : List.of(seconds, -seconds)) {
        Instant time = Instant.ofEpochSecond(signed, nanos);
        Duration span = Duration.ofSeconds(signed, nanos);
        assertThat(Codec.decode(Codec.encode(time), Instant.class)).isEqualTo(time);
        assertThat(Codec.decode(Codec.encode(span), Duration.class)).isEqualTo(span);
      }
    }
  }

  @Test
  void anEmptyOptionalComesBack() {
    Everything empty = Codec.decode("{}".getBytes(UTF_8), Everything.class);
    assertThat(Codec.decode(Codec.encode(empty), Everything.class)).isEqualTo(empty);
  }

  @Test
  void onlyNewerFormatsAreRefused() {
    byte[] json = Codec.encode(FULL, 2);
    assertThat(Codec.decode(json, Everything.class, 3)).isEqualTo(FULL);
    assertThatThrownBy(() -> Codec.decode(json, Everything.class, 1))
        .isInstanceOf(StoreException.class)
        .hasMessage("it has format 2, but this Davit reads only up to 1: use a newer Davit");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "[]",
        "{\"text\":\"cut",
        "{\"text\":1}",
        "{\"small\":null}",
        "{\"small\":\"1\"}",
        "{\"time\":\"noon\"}",
        "{\"days\":{\"SOMEDAY\":[]}}",
        "{\"data\":{\"list\":[1,"
      })
  void damageIsReported(String json) {
    assertThatThrownBy(() -> Codec.decode(json.getBytes(UTF_8), Everything.class))
        .isInstanceOf(StoreException.class)
        .hasMessageContaining("damaged");
  }
}
