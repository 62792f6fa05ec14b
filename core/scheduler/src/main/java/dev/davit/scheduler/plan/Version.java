package dev.davit.scheduler.plan;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** A version such as {@code 1.2.3-beta.1+build}, for the version and semver constraints. */
record Version(List<BigInteger> numbers, List<String> prerelease) {
  private static final Pattern SYNTAX =
      Pattern.compile(
          "v?(\\d+(?:\\.\\d+)*)(?:-?([\\dA-Za-z~-]+(?:\\.[\\dA-Za-z~-]+)*))?(?:\\+[\\dA-Za-z~.-]+)?");
  private static final Pattern CONDITION = Pattern.compile("(~>|[<>!]=|[<>=]|)\\s*(.*)");

  /**
   * Whether a version meets every one of some conditions, such as {@code >= 1.2, < 2}.
   *
   * @param semver whether prereleases simply sort before their release. Otherwise one is in a range
   *     only if the bound is a prerelease of the same version.
   */
  static boolean meets(String text, String conditions, boolean semver) {
    Version version = parse(text);
    for (String condition : conditions.split(",", -1)) {
      Matcher parts = CONDITION.matcher(condition.strip());
      if (!parts.matches() || !version.meets(parts.group(1), parse(parts.group(2)), semver)) {
        return false;
      }
    }
    return true;
  }

  private static Version parse(String text) {
    Matcher parts = SYNTAX.matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException('"' + text + "\" is not a version");
    }
    String prerelease = Objects.requireNonNullElse(parts.group(2), "");
    return new Version(
        Arrays.stream(parts.group(1).split("\\.", -1)).map(BigInteger::new).toList(),
        prerelease.isEmpty() ? List.of() : List.of(prerelease.split("\\.", -1)));
  }

  private boolean meets(String operator, Version bound, boolean semver) {
    int byNumbers = compareNumbers(bound, Math.max(numbers.size(), bound.numbers.size()));
    int order = byNumbers != 0 ? byNumbers : comparePrereleases(bound);
    boolean inRanges = semver || isRelease() || (!bound.isRelease() && byNumbers == 0);
    return switch (operator) {
      case "!=" -> order != 0;
      case "<" -> inRanges && order < 0;
      case "<=" -> inRanges && order <= 0;
      case ">" -> inRanges && order > 0;
      case ">=" -> inRanges && order >= 0;
      case "~>" -> {
        if (semver) {
          throw new IllegalArgumentException("semver has no operator ~>");
        }
        yield inRanges
            && isRelease() == bound.isRelease()
            && order >= 0
            && compareNumbers(bound, bound.numbers.size() - 1) == 0;
      }
      default -> order == 0;
    };
  }

  private boolean isRelease() {
    return prerelease.isEmpty();
  }

  private int compareNumbers(Version other, int count) {
    int order = 0;
    for (int i = 0; i < count && order == 0; i++) {
      order = number(i).compareTo(other.number(i));
    }
    return order;
  }

  private BigInteger number(int position) {
    return position < numbers.size() ? numbers.get(position) : BigInteger.ZERO;
  }

  private int comparePrereleases(Version other) {
    if (isRelease() || other.isRelease()) {
      return Boolean.compare(isRelease(), other.isRelease());
    }
    return Arrays.compare(
        prerelease.toArray(String[]::new),
        other.prerelease.toArray(String[]::new),
        Version::compareIdentifiers);
  }

  /** Numbers sort by value, and before words. */
  private static int compareIdentifiers(String left, String right) {
    boolean leftIsNumber = left.matches("\\d+");
    boolean rightIsNumber = right.matches("\\d+");
    if (leftIsNumber != rightIsNumber) {
      return leftIsNumber ? -1 : 1;
    }
    return leftIsNumber
        ? new BigInteger(left).compareTo(new BigInteger(right))
        : left.compareTo(right);
  }
}
