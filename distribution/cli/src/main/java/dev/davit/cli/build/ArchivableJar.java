package dev.davit.cli.build;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * Run by the build on picocli's jar. That is compiled for Java 5, and Java archives no class so
 * old, so every start would load and verify it anew. This writes the same code in Java 8's format.
 */
public final class ArchivableJar {
  private ArchivableJar() {}

  /** Takes the path of a jar that is on the class path. */
  public static void main(String[] arguments) throws IOException {
    ClassFile format =
        ClassFile.of(
            ClassFile.ClassHierarchyResolverOption.of(
                ClassHierarchyResolver.ofResourceParsing(ClassLoader.getSystemClassLoader())));
    ClassFileVersion version = ClassFileVersion.of(ClassFile.JAVA_8_VERSION, 0);
    // Copying a method's code is what gives it the stack maps that the format demands.
    ClassTransform upgrade =
        ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL)
            .andThen((out, part) -> out.with(part instanceof ClassFileVersion ? version : part));
    try (FileSystem jar = FileSystems.newFileSystem(Path.of(arguments[0]));
        Stream<Path> entries = Files.walk(jar.getPath("/"))) {
      for (Path entry : entries.filter(path -> path.toString().endsWith(".class")).toList()) {
        ClassModel old = format.parse(entry);
        if (old.majorVersion() < ClassFile.JAVA_6_VERSION) {
          Files.write(entry, format.transformClass(old, upgrade));
        }
      }
    }
  }
}
