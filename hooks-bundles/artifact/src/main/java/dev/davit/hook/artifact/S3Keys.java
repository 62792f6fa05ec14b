package dev.davit.hook.artifact;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Signs requests with AWS Signature Version 4. With no id, they go unsigned. */
record S3Keys(String id, String secret, String token) {
  private static final String HMAC = "HmacSHA256";

  /** The job's, or else those that the operator passes on. The instance is never asked. */
  static S3Keys of(Source source, Settings settings) throws Refusal {
    S3Keys given =
        new S3Keys(
            source.option("aws_access_key_id"),
            source.option("aws_access_key_secret"),
            source.option("aws_access_token"));
    if (given.id.isEmpty() != given.secret.isEmpty()) {
      throw Refusal.invalid("aws_access_key_id and aws_access_key_secret must be given together");
    }
    return given.id.isEmpty()
        ? new S3Keys(
            settings.variable("AWS_ACCESS_KEY_ID"),
            settings.variable("AWS_SECRET_ACCESS_KEY"),
            settings.variable("AWS_SESSION_TOKEN"))
        : given;
  }

  /** The headers of a GET. */
  Map<String, String> sign(Url url, String region, Instant now) {
    if (id.isEmpty()) {
      return Map.of();
    }
    String time =
        DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmss'Z'", Locale.ROOT)
            .format(now.atOffset(ZoneOffset.UTC));
    String noBody = Checksum.sha256("");
    Map<String, String> headers =
        new TreeMap<>(
            Map.of("host", url.authority(), "x-amz-content-sha256", noBody, "x-amz-date", time));
    if (!token.isEmpty()) {
      headers.put("x-amz-security-token", token);
    }
    String names = String.join(";", headers.keySet());
    StringBuilder lines = new StringBuilder();
    headers.forEach((name, value) -> lines.append(name).append(':').append(value).append('\n'));
    String request = String.join("\n", "GET", url.path(), url.query(), lines, names, noBody);

    List<String> steps = List.of(time.substring(0, 8), region, "s3", "aws4_request");
    String scope = String.join("/", steps);
    byte[] key = ("AWS4" + secret).getBytes(UTF_8);
    for (String step : steps) {
      key = hmac(key, step);
    }
    byte[] signature =
        hmac(key, String.join("\n", "AWS4-HMAC-SHA256", time, scope, Checksum.sha256(request)));
    headers.put(
        "Authorization",
        "AWS4-HMAC-SHA256 Credential=%s/%s, SignedHeaders=%s, Signature=%s"
            .formatted(id, scope, names, HexFormat.of().formatHex(signature)));
    return headers;
  }

  private static byte[] hmac(byte[] key, String text) {
    try {
      Mac mac = Mac.getInstance(HMAC);
      mac.init(new SecretKeySpec(key, HMAC));
      return mac.doFinal(text.getBytes(UTF_8));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public String toString() {
    return "S3Keys";
  }
}
