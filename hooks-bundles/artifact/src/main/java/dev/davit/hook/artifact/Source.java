package dev.davit.hook.artifact;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What an artifact's source and options say.
 *
 * @param scheme picks the fetcher
 * @param url its query has all options but the general ones
 * @param general the options that apply to every scheme
 */
record Source(String scheme, Url url, String subdir, Map<String, String> general) {
  private static final Set<String> GENERAL = Set.of("archive", "checksum", "filename");
  private static final Pattern PARTS =
      Pattern.compile("(?:([A-Za-z0-9]+)::)?((?:[^/?]*://)?[^?]*?)(?://([^?]*))?(?:\\?(.*))?");
  private static final Pattern FORGE =
      Pattern.compile(
          "(github\\.com|gitlab\\.com|bitbucket\\.org)/([^/]+/[^/]+?)(?:\\.git)?(?:/(.*))?");
  private static final Pattern SCP = Pattern.compile("([^@/:]+)@([^/:]+)[:/]/?(.+)");
  private static final Pattern AMAZON = Pattern.compile("[^/]+\\.amazonaws\\.com(\\.cn)?/.*");

  static Source parse(String text, Map<String, String> options) throws Refusal {
    Matcher parts = PARTS.matcher(text.strip());
    if (!parts.matches()) {
      throw Refusal.invalid("it is not a valid URL");
    }
    String forced = Objects.requireNonNullElse(parts.group(1), "").toLowerCase(Locale.ROOT);
    String address = parts.group(2);
    String subdir = Objects.requireNonNullElse(parts.group(3), "");
    String implied = "";
    if (!address.contains("://")) {
      Matcher forge = FORGE.matcher(address);
      Matcher scp = SCP.matcher(address);
      implied = "git";
      if (forge.matches()) {
        address = "https://" + forge.group(1) + "/" + forge.group(2) + ".git";
        subdir = Objects.requireNonNullElse(forge.group(3), "") + "/" + subdir;
      } else if (scp.matches() && (forced.equals("git") || scp.group(1).equals("git"))) {
        address = "ssh://" + scp.group(1) + "@" + scp.group(2) + "/" + scp.group(3);
      } else if (AMAZON.matcher(address).matches()) {
        address = "https://" + address;
        implied = "s3";
      } else {
        throw Refusal.invalid(
            "the source has no scheme such as https://, and the node's own files are not served");
      }
    }
    Url url = Url.parse(address + "?" + Objects.requireNonNullElse(parts.group(4), ""));
    String scheme = forced.isEmpty() ? implied : forced;
    return withOptions(scheme.isEmpty() ? url.scheme() : scheme, url, tidy(subdir), options);
  }

  /** The rest of the query stays as it was written, since it may be signed. */
  private static Source withOptions(
      String scheme, Url url, String subdir, Map<String, String> options) {
    List<String> pairs = new ArrayList<>(pairs(url.query()));
    pairs.removeIf(pair -> options.containsKey(name(pair)));
    new TreeMap<>(options)
        .forEach((name, value) -> pairs.add(Url.encode(name) + "=" + Url.encode(value)));
    Map<String, String> general = decoded(pairs);
    general.keySet().retainAll(GENERAL);
    pairs.removeIf(pair -> GENERAL.contains(name(pair)));
    return new Source(scheme, url.with(url.path(), String.join("&", pairs)), subdir, general);
  }

  private static String tidy(String subdir) throws Refusal {
    List<String> names =
        Stream.of(subdir.split("/", -1)).filter(it -> !it.isEmpty() && !it.equals(".")).toList();
    if (names.contains("..")) {
      throw Refusal.invalid("the path after // cannot hold \"..\"");
    }
    return String.join("/", names);
  }

  /** The scheme's own options. */
  Map<String, String> options() {
    return decoded(pairs(url.query()));
  }

  /** Empty if it is not given. */
  String option(String name) {
    return (GENERAL.contains(name) ? general : options()).getOrDefault(name, "");
  }

  void allowOnly(String... known) throws Refusal {
    for (String name : options().keySet()) {
      if (!List.of(known).contains(name)) {
        throw Refusal.invalid(
            "the option \"%s\" is not supported; %s takes %s"
                .formatted(name, scheme, String.join(", ", known)));
      }
    }
  }

  private static List<String> pairs(String query) {
    return query.isEmpty() ? List.of() : List.of(query.split("&", -1));
  }

  private static Map<String, String> decoded(List<String> pairs) {
    Map<String, String> options = new TreeMap<>();
    for (String pair : pairs) {
      String value = pair.contains("=") ? pair.substring(pair.indexOf('=') + 1) : "";
      if (!value.isEmpty()) {
        options.putIfAbsent(name(pair), Url.decode(value.replace('+', ' ')));
      }
    }
    return options;
  }

  private static String name(String pair) {
    return Url.decode(pair.split("=", 2)[0]);
  }

  @Override
  public String toString() {
    return url.toString();
  }
}
