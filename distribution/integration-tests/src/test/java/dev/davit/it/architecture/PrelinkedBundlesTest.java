package dev.davit.it.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.constant.ClassDesc;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The build rewrites the bundles' classes, and other tests load only those that they use. */
class PrelinkedBundlesTest {
  private static final List<ShippedJar> BUNDLES =
      ShippedJar.in(
          "bundles/plugins",
          "bundles/core",
          "bundles/agent",
          "bundles/cluster",
          "bundles/console",
          "bundles/foreground");

  @Test
  void everyClassPassesJavasVerifier() throws Exception {
    List<URL> jars = new ArrayList<>();
    for (ShippedJar jar : BUNDLES) {
      jars.add(jar.file().toUri().toURL());
    }
    try (var loader = new URLClassLoader(jars.toArray(URL[]::new))) {
      ClassFile verifier =
          ClassFile.of(
              ClassFile.ClassHierarchyResolverOption.of(
                  ClassHierarchyResolver.ofResourceParsing(loader).cached()));

      assertThat(BUNDLES).flatMap(ShippedJar::classes).flatMap(verifier::verify).isEmpty();
    }
    assertThat(BUNDLES)
        .flatMap(ShippedJar::classes)
        .map(type -> type.thisClass().asSymbol())
        .map(ClassDesc::displayName)
        .anyMatch(name -> name.startsWith("AllocationRunner$$Lambda"));
  }
}
