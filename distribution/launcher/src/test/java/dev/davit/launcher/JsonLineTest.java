package dev.davit.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.spi.LoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxy;
import dev.davit.monitor.LogFields;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class JsonLineTest {
  private static LoggingEvent event(String message) {
    LoggingEvent event = new LoggingEvent();
    event.setInstant(Instant.EPOCH);
    event.setLevel(Level.WARN);
    event.setLoggerName("dev.davit.hook.X");
    event.setMessage(message);
    return event;
  }

  @Test
  void anyTextStaysInItsField() {
    LogFields fields = new LogFields("default", "a\"b", "id", "", "some.bundle 1.2.0");

    assertThat(JsonLine.of(event("\\ \n \r é " + (char) 0xd800), fields))
        .isEqualTo(
            """
        {"@timestamp":"1970-01-01T00:00:00.000000Z","@level":"warn","@module":"hook.X",\
        "@message":"\\\\ \\n \\u000d \\u00e9 ?","namespace":"default","job_id":"a\\"b",\
        "alloc_id":"id","bundle":"some.bundle","bundle_version":"1.2.0"}\
        """);
  }

  @Test
  void anExceptionAndItsCauseStayOnTheLine() {
    LoggingEvent event = event("failed");
    event.setThrowableProxy(
        new ThrowableProxy(new IllegalStateException("outer", new Error("inner"))));

    assertThat(JsonLine.of(event, LogFields.NONE))
        .hasLineCount(1)
        .doesNotContain("\t")
        .contains(
            "\"error\":\"java.lang.IllegalStateException: outer\"",
            "\"stack_trace\":\"",
            "Caused by: java.lang.Error: inner");
  }
}
