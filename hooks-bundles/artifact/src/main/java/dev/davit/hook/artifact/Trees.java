package dev.davit.hook.artifact;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.davit.archive.Names;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** Finds things in what was downloaded, following no link. */
final class Trees {
  private Trees() {}

  static List<Path> children(Path folder) throws IOException {
    try (Stream<Path> children = Files.list(folder)) {
      return children.sorted().toList();
    }
  }

  /** The one file or folder that a pattern names. */
  static Path select(Path root, String pattern) throws IOException {
    if (!Files.isDirectory(root, NOFOLLOW_LINKS)) {
      throw Refusal.invalid("it is a single file, so it has no //" + pattern);
    }
    List<Path> found = List.of(root);
    for (String name : pattern.split("/", -1)) {
      PathMatcher matcher = matcher(name);
      List<Path> next = new ArrayList<>();
      for (Path folder : found) {
        if (Files.isDirectory(folder, NOFOLLOW_LINKS)) {
          children(folder).stream()
              .filter(it -> matcher.matches(it.getFileName()))
              .forEach(next::add);
        }
      }
      found = next;
    }
    if (found.size() != 1) {
      throw Refusal.failed(
          "//%s must match one path, and matches %d".formatted(pattern, found.size()));
    }
    if (Files.isSymbolicLink(found.getFirst())) {
      throw Refusal.failed("//" + pattern + " is a link");
    }
    return found.getFirst();
  }

  private static PathMatcher matcher(String name) throws Refusal {
    try {
      String glob = name.replace("[^", "[!").replace("{", "\\{");
      return FileSystems.getDefault().getPathMatcher("glob:" + glob);
    } catch (PatternSyntaxException _) {
      throw Refusal.invalid(Names.quote(name) + " is not a valid pattern");
    }
  }

  /** For {@code mode = "file"}. */
  static Path onlyFile(Path content) throws IOException {
    try (Stream<Path> all = Files.walk(content)) {
      List<Path> files = all.filter(it -> !Files.isDirectory(it, NOFOLLOW_LINKS)).limit(2).toList();
      if (files.size() != 1 || !Files.isRegularFile(files.getFirst(), NOFOLLOW_LINKS)) {
        throw Refusal.failed("mode = \"file\" needs it to hold exactly one file");
      }
      return files.getFirst();
    }
  }
}
