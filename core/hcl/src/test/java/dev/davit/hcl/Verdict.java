package dev.davit.hcl;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/**
 * Who accepts a case. Each case says so in its prefix, so that two refusals of a misspelt case
 * cannot pass for agreement.
 */
enum Verdict {
  /** No prefix: both accept it, with the same result. */
  SAME(true, true),
  REFUSED(false, false),
  /** A difference that docs/hcl.md lists, as is the next. */
  ONLY_DAVIT(false, true),
  ONLY_NOMAD(true, false);

  final boolean nomadAccepts;
  final boolean davitAccepts;

  Verdict(boolean nomadAccepts, boolean davitAccepts) {
    this.nomadAccepts = nomadAccepts;
    this.davitAccepts = davitAccepts;
  }

  static Verdict of(String line) {
    for (Verdict verdict : values()) {
      if (line.startsWith(verdict.prefix())) {
        return verdict;
      }
    }
    return SAME;
  }

  static String without(String line) {
    return of(line) == SAME ? line : line.substring(of(line).prefix().length());
  }

  static String cases(String resource) throws IOException {
    try (InputStream input = Verdict.class.getResourceAsStream(resource)) {
      return new String(input.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  private String prefix() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ') + ": ";
  }
}
