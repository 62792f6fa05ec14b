package dev.davit.it.architecture;

import dev.davit.it.process.Sandbox;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.constantpool.StringEntry;
import java.lang.classfile.constantpool.Utf8Entry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** One of Davit's own jars in the distribution, without the third parties' classes in it. */
record ShippedJar(Path file, Attributes headers, List<ClassModel> classes) {
  private static final Pattern OWN_PACKAGE = Pattern.compile("dev/davit(/[a-z]\\w*)+");

  static List<ShippedJar> in(String... folders) {
    List<ShippedJar> jars = new ArrayList<>();
    for (String folder : folders) {
      try (Stream<Path> files = Files.list(Sandbox.HOME.resolve(folder))) {
        for (Path file : files.sorted().toList()) {
          if (file.getFileName().toString().matches("davit-.*\\.jar")) {
            jars.add(read(file));
          }
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return jars;
  }

  private static ShippedJar read(Path file) throws IOException {
    try (JarFile jar = new JarFile(file.toFile())) {
      List<ClassModel> classes = new ArrayList<>();
      for (JarEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().matches("dev/davit/.*\\.class")) {
          classes.add(ClassFile.of().parse(jar.getInputStream(entry).readAllBytes()));
        }
      }
      return new ShippedJar(file, jar.getManifest().getMainAttributes(), classes);
    }
  }

  /** Such as {@code lifecycle} or {@code hook-vault}. */
  String name() {
    return file.getFileName().toString().replaceAll("^davit-|(-\\d.*)?\\.jar$", "");
  }

  /** The names in a header such as {@code Import-Package}, without their parameters. */
  List<String> listed(String header) {
    String value = Objects.requireNonNullElse(headers.getValue(header), "");
    return Stream.of(value.replaceAll("\"[^\"]*\"", "").split(","))
        .map(clause -> clause.split(";")[0].strip())
        .filter(name -> !name.isEmpty())
        .toList();
  }

  Set<String> packages() {
    return classes.stream()
        .map(type -> type.thisClass().asSymbol().packageName())
        .collect(Collectors.toSet());
  }

  /** Davit's packages whose types its code uses. */
  Set<String> usedPackages() {
    return constants(Utf8Entry.class)
        .flatMap(text -> OWN_PACKAGE.matcher(text.stringValue()).results())
        .map(MatchResult::group)
        .map(name -> name.replace('/', '.').replaceFirst("\\.package$", ""))
        .collect(Collectors.toSet());
  }

  Set<String> texts() {
    return constants(StringEntry.class).map(StringEntry::stringValue).collect(Collectors.toSet());
  }

  private <T extends PoolEntry> Stream<T> constants(Class<T> kind) {
    return classes.stream()
        .flatMap(type -> StreamSupport.stream(type.constantPool().spliterator(), false))
        .filter(kind::isInstance)
        .map(kind::cast);
  }

  @Override
  public String toString() {
    return name();
  }
}
