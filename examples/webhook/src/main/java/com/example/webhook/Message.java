package com.example.webhook;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** One request, with all that is needed to send it after its task has gone. */
record Message(String url, Map<String, String> headers, String body, Instant time) {
  private static final String HEADER = "header.";

  /** Throws {@link IllegalArgumentException} for a wrong URL or header. */
  HttpRequest request() {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url))
            .timeout(Duration.ofSeconds(10))
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(body));
    headers.forEach(request::setHeader);
    return request.build();
  }

  byte[] toBytes() throws IOException {
    Properties fields = new Properties();
    fields.putAll(Map.of("url", url, "body", body, "time", Long.toString(time.toEpochMilli())));
    headers.forEach((name, value) -> fields.put(HEADER + name, value));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    fields.store(bytes, null);
    return bytes.toByteArray();
  }

  /** Throws {@link IllegalArgumentException} for a damaged file. */
  static Message of(byte[] bytes) throws IOException {
    Properties fields = new Properties();
    fields.load(new ByteArrayInputStream(bytes));
    Map<String, String> headers = new TreeMap<>();
    for (String key : fields.stringPropertyNames()) {
      if (key.startsWith(HEADER)) {
        headers.put(key.substring(HEADER.length()), fields.getProperty(key));
      }
    }
    return new Message(
        fields.getProperty("url", ""),
        headers,
        fields.getProperty("body", ""),
        Instant.ofEpochMilli(Long.parseLong(fields.getProperty("time", ""))));
  }
}
