package dev.davit.hook.artifact;

import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Where an object or a prefix is. The endpoint is always addressed by path. */
record S3Address(Url endpoint, String region, String bucket, String key) {
  private static final String USUAL_REGION = "us-east-1";
  private static final Pattern AMAZON =
      Pattern.compile(
          "(?:(.+)\\.)?(s3(?:[.-](?:dualstack\\.)?([a-z]{2}(?:-[a-z]+)+-\\d+))?\\.amazonaws\\.com(?:\\.cn)?)");

  static S3Address of(Source source) throws Refusal {
    Url url = source.url();
    String host = url.host();
    String path = Url.decode(url.path()).replaceFirst("^/", "");
    String region = source.option("region");
    if (!region.matches("[\\w-]*")) {
      throw Refusal.invalid("the option region is not a region's name");
    }
    Matcher amazon = AMAZON.matcher(host);
    if (amazon.matches()) {
      path = amazon.group(1) == null ? path : amazon.group(1) + "/" + path;
      host = amazon.group(2);
      if (amazon.group(3) != null) {
        region = amazon.group(3);
      } else if (!region.isEmpty()) {
        host = "s3." + region + host.substring("s3".length());
      }
    }
    String[] parts = path.split("/", 2);
    if (parts[0].isEmpty()) {
      throw Refusal.invalid("it names no bucket");
    }
    String scheme = url.scheme().equals("s3") ? "https" : url.scheme();
    return new S3Address(
        new Url(scheme, "", host, url.port(), "", ""),
        region.isEmpty() ? USUAL_REGION : region,
        parts[0],
        parts.length == 2 ? parts[1] : "");
  }

  /** Encoded and ordered as a signature wants it. */
  Url url(String object, Map<String, String> query) {
    return endpoint.with(
        "/"
            + Url.encode(bucket)
            + (object.isEmpty() ? "" : "/" + Url.encode(object).replace("%2F", "/")),
        new TreeMap<>(query)
            .entrySet().stream()
                .map(it -> it.getKey() + "=" + Url.encode(it.getValue()))
                .collect(Collectors.joining("&")));
  }
}
