package dev.davit.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import dev.davit.monitor.LogFields;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.Locale;

/** An entry of the log as one JSON object, with the names that Nomad's log has. */
final class JsonLine {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSX", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private final StringBuilder text = new StringBuilder();

  private JsonLine() {}

  static String of(ILoggingEvent event, LogFields fields) {
    JsonLine line = new JsonLine();
    line.add("@timestamp", TIME.format(event.getInstant()));
    line.add("@level", event.getLevel().toString().toLowerCase(Locale.ROOT));
    line.add("@module", Logging.sourceOf(event));
    line.add("@message", String.valueOf(event.getFormattedMessage()));
    line.addIfAny("namespace", fields.namespace());
    line.addIfAny("job_id", fields.job());
    line.addIfAny("alloc_id", fields.allocation());
    line.addIfAny("task", fields.task());
    int space = fields.bundle().lastIndexOf(' ');
    if (space > 0) {
      line.add("bundle", fields.bundle().substring(0, space));
      line.add("bundle_version", fields.bundle().substring(space + 1));
    }
    IThrowableProxy error = event.getThrowableProxy();
    if (error != null) {
      line.add(
          "error",
          error.getClassName() + (error.getMessage() == null ? "" : ": " + error.getMessage()));
      line.add("stack_trace", ThrowableProxyUtil.asString(error).strip());
    }
    return line.text.append('}').toString();
  }

  private void addIfAny(String name, String value) {
    if (!value.isEmpty()) {
      add(name, value);
    }
  }

  /** In ASCII, so that no locale spoils it and no reader finds a line's end in it. */
  private void add(String name, String value) {
    text.append(text.isEmpty() ? "{\"" : ",\"").append(name).append("\":\"");
    // By way of UTF-8, which drops half a surrogate pair; some readers refuse one.
    for (char c : new String(value.getBytes(UTF_8), UTF_8).toCharArray()) {
      if (c == '"' || c == '\\') {
        text.append('\\').append(c);
      } else if (c == '\n') {
        text.append("\\n");
      } else if (c < ' ' || c > '~') {
        text.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        text.append(c);
      }
    }
    text.append('"');
  }
}
