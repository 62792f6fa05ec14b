package dev.davit.hcl.functions;

import com.google.re2j.Pattern;
import dev.davit.hcl.ValueException;
import dev.davit.hcl.value.Budget;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Finds the files that match a pattern with {@code * ** ? [a-z]} and <code>{a,b}</code>. */
final class Glob {
  static final int FILE_COST = 256;

  private Glob() {}

  /** The matches, relative to the root. */
  static List<String> files(Path root, String glob, Budget budget) throws IOException {
    int wildcard = (int) glob.chars().takeWhile(c -> "*?[{\\".indexOf(c) < 0).count();
    int split = glob.lastIndexOf('/', wildcard) + 1;
    Path base = Path.of(root.toString(), glob.substring(0, split)).normalize();
    String rest = glob.substring(split);
    Pattern pattern = Regex.compile(regex(rest), budget);
    long depth =
        rest.contains("**") ? Long.MAX_VALUE : rest.chars().filter(c -> c == '/').count() + 1;
    List<String> found = new ArrayList<>();
    Deque<Path> pending =
        new ArrayDeque<>(Files.isDirectory(base) ? List.of(base) : List.<Path>of());
    while (!pending.isEmpty()) {
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(pending.pop())) {
        for (Path entry : entries) {
          budget.spend(FILE_COST);
          Path relative = base.relativize(entry);
          if (Files.isRegularFile(entry) && pattern.matches(relative.toString())) {
            found.add(root.relativize(entry).toString());
          } else if (relative.getNameCount() < depth
              && Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
            pending.push(entry);
          }
        }
      } catch (DirectoryIteratorException e) {
        throw new IOException(e.getMessage(), e);
      }
    }
    return found;
  }

  private static String regex(String glob) {
    StringBuilder regex = new StringBuilder();
    int braces = 0;
    int at = 0;
    while (at < glob.length()) {
      int c = glob.codePointAt(at);
      int end = at + Character.charCount(c);
      boolean anyDepth = glob.startsWith("**", at) && (at == 0 || glob.charAt(at - 1) == '/');
      if (anyDepth && (at + 2 == glob.length() || glob.charAt(at + 2) == '/')) {
        regex.append(at + 2 == glob.length() ? ".*" : "(?:.*/)?");
        end = at + 3;
      } else if (c == '[') {
        end = glob.indexOf(']', at) + 1;
        if (end == 0) {
          throw new ValueException("A [ in the pattern is never closed.");
        }
        regex.append(glob.substring(at, end).replace("[!", "[^"));
      } else if (c == '\\' && end < glob.length()) {
        regex.append(Pattern.quote(glob.substring(end, ++end)));
      } else {
        braces += c == '{' ? 1 : c == '}' ? -1 : 0;
        regex.append(
            switch (c) {
              case '*' -> "[^/]*";
              case '?' -> "[^/]";
              case '{' -> "(?:";
              case '}' -> ")";
              case ',' -> braces > 0 ? "|" : ",";
              default -> Pattern.quote(Character.toString(c));
            });
      }
      at = end;
    }
    return regex.toString();
  }
}
