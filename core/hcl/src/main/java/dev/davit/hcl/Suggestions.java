package dev.davit.hcl;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Finds the name that a misspelt one probably means. */
public final class Suggestions {
  private static final int LONGEST_NAME = 100;
  private static final int MOST_CANDIDATES = 1000;

  private Suggestions() {}

  /** A sentence to append to a message, with a leading space, or else the empty string. */
  public static String didYouMean(String given, Collection<String> candidates) {
    return closest(given, candidates).map(name -> " Did you mean \"" + name + "\"?").orElse("");
  }

  public static Optional<String> closest(String given, Collection<String> candidates) {
    if (given.length() > LONGEST_NAME || candidates.size() > MOST_CANDIDATES) {
      return Optional.empty();
    }
    int allowed = Math.clamp((given.length() + 1) / 3, 1, 3);
    return candidates.stream()
        .filter(name -> Math.abs(name.length() - given.length()) <= allowed)
        .filter(name -> !name.equals(given) && distance(given, name) <= allowed)
        .min(
            Comparator.comparingInt((String name) -> distance(given, name))
                .thenComparing(Comparator.naturalOrder()));
  }

  /** Edit distance that ignores case and counts a swap of neighbours as one edit. */
  private static int distance(String first, String second) {
    char[] a = first.toLowerCase(Locale.ROOT).toCharArray();
    char[] b = second.toLowerCase(Locale.ROOT).toCharArray();
    int[][] cost = new int[a.length + 1][b.length + 1];
    for (int i = 0; i <= a.length; i++) {
      for (int j = 0; j <= b.length; j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replaced = cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
        cost[i][j] = Math.min(replaced, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[a.length][b.length];
  }
}
