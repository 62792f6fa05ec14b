package dev.davit.it.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.it.process.Sandbox;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.constant.ClassDesc;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The build rewrites the bundles' classes, and other tests load only those that they use. */
class PrelinkedBundlesTest {
  @Test
  void everyClassPassesJavasVerifier() throws Exception {
    List<ShippedJar> bundles = everyBundle();
    List<URL> jars = new ArrayList<>();
    for (ShippedJar jar : bundles) {
      jars.add(jar.file().toUri().toURL());
    }
    try (var loader = new URLClassLoader(jars.toArray(URL[]::new))) {
      ClassFile verifier =
          ClassFile.of(
              ClassFile.ClassHierarchyResolverOption.of(
                  ClassHierarchyResolver.ofResourceParsing(loader).cached()));

      assertThat(bundles).flatMap(ShippedJar::classes).flatMap(verifier::verify).isEmpty();
    }
    assertThat(bundles)
        .flatMap(ShippedJar::classes)
        .map(type -> type.thisClass().asSymbol())
        .map(ClassDesc::displayName)
        .anyMatch(name -> name.startsWith("AllocationRunner$$Lambda"));
  }

  private static List<ShippedJar> everyBundle() throws IOException {
    try (Stream<Path> folders = Files.list(Sandbox.HOME.resolve("bundles"))) {
      return ShippedJar.in(folders.map(Path::toString).toArray(String[]::new));
    }
  }
}
