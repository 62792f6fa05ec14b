package dev.davit.driver.docker;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An image as a job names it.
 *
 * @param version its digest, or else its tag
 */
record ImageName(String repository, String version) {
  static final String HUB = "docker.io";

  private static final Pattern FORM =
      Pattern.compile(
          "(?:https?://)?((?:[\\w\\[][\\w.:\\]-]*/)?(?:\\w[\\w.-]*/){0,32}\\w[\\w.-]*)"
              + "(?::(\\w[\\w.-]*))?(?:@(\\w+:\\p{XDigit}+))?");

  static ImageName parse(String written) {
    Matcher parts = FORM.matcher(written);
    if (!parts.matches()) {
      throw new IllegalArgumentException("\"" + written + "\" is not the name of an image");
    }
    String tag = Objects.requireNonNullElse(parts.group(2), "latest");
    return new ImageName(parts.group(1), Objects.requireNonNullElse(parts.group(3), tag));
  }

  String reference() {
    return repository + (version.contains(":") ? "@" : ":") + version;
  }

  boolean isLatest() {
    return version.equals("latest");
  }

  String registry() {
    String[] parts = repository.split("/", 2);
    boolean named = parts.length == 2 && parts[0].matches("localhost|.*[.:].*");
    return named ? registryOf(parts[0]) : HUB;
  }

  /** The host in an address such as Docker's config file has for a key. */
  static String registryOf(String address) {
    String host = address.replaceFirst("^https?://", "").replaceFirst("/.*", "");
    return host.matches("(index|registry-1)\\.docker\\.io") ? HUB : host;
  }
}
