package dev.davit.cli.bundle;

import dev.davit.api.files.Directory;
import dev.davit.cli.remote.CommandException;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;

/** A plugin's project, made from the distribution's Maven archetype as Maven would make it. */
record NewProject(String kind, String name, String group) {
  static final String FIRST_VERSION = "1.0.0";

  /** What suits a job file, a Maven artifact, a bundle and a Java package at once. */
  private static final Pattern NAME = Pattern.compile("[A-Za-z][A-Za-z0-9_-]{0,63}");

  private static final Pattern REFERENCE = Pattern.compile("\\$\\{(\\w+)}");

  NewProject {
    if (!List.of("driver", "hook").contains(kind)) {
      throw new CommandException("the kind is driver or hook, not \"" + kind + "\"");
    }
    if (!NAME.matcher(name).matches()) {
      throw new CommandException(
          "\"%s\" cannot be a plugin's name: start with a letter, and use at most 64 of A-Z, a-z, 0-9, - and _"
              .formatted(name));
    }
    if (!group.matches("(?!java(\\.|$))[\\w.]+") || !SourceVersion.isName(group)) {
      throw new CommandException(
          "-group must be a Java package of your own, such as com.example, not \"" + group + "\"");
    }
  }

  /** It ends in the kind, and so is never a keyword. */
  String javaPackage() {
    String plain = name.toLowerCase(Locale.ROOT).replaceAll("[-_]", "");
    return group + "." + (plain.endsWith(kind) ? plain : plain + kind);
  }

  /** Creates a folder of its name, which must not exist, and leaves none after a failure. */
  void write(Path davitHome, Path parent) throws IOException {
    Path archetype = davitHome.resolve("sdk/archetypes/davit-" + kind + "-archetype.jar");
    Map<String, String> values =
        Map.of(
            "groupId", group,
            "artifactId", name,
            "version", FIRST_VERSION,
            "package", javaPackage(),
            "davitHome", davitHome.toString().replace("&", "&amp;").replace("<", "&lt;"));
    try (FileSystem jar = FileSystems.newFileSystem(archetype)) {
      Path folder = Files.createDirectory(parent.resolve(name));
      try {
        copy(jar.getPath("archetype-resources"), folder, values);
      } catch (IOException e) {
        Directory.of(parent).delete(name);
        throw e;
      }
    }
  }

  private void copy(Path templates, Path folder, Map<String, String> values) throws IOException {
    try (Stream<Path> files = Files.walk(templates)) {
      for (Path template : files.filter(Files::isRegularFile).toList()) {
        String relative = templates.relativize(template).toString();
        Path file =
            folder.resolve(
                relative.replace("/java/", "/java/" + javaPackage().replace('.', '/') + "/"));
        Files.createDirectories(file.getParent());
        Files.writeString(file, fill(Files.readString(template), values));
      }
    }
  }

  private static String fill(String template, Map<String, String> values) {
    return REFERENCE
        .matcher(template)
        .replaceAll(
            found -> Matcher.quoteReplacement(values.getOrDefault(found.group(1), found.group())));
  }
}
