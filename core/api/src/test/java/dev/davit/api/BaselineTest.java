package dev.davit.api;

import static org.assertj.core.api.Assertions.assertThat;

import aQute.bnd.differ.Baseline;
import aQute.bnd.differ.DiffPluginImpl;
import aQute.bnd.osgi.EmbeddedResource;
import aQute.bnd.osgi.Jar;
import aQute.bnd.osgi.Processor;
import aQute.bnd.service.diff.Delta;
import aQute.bnd.service.diff.Diff;
import dev.davit.api.driver.Driver;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.MethodModel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.Attributes;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Has bnd compare the API with its last release. Unlike bnd's Maven plugin, this takes no new major
 * version as an excuse for a break.
 */
class BaselineTest {
  private static final Path BUILT = Path.of("target/classes");
  private static final Path RELEASED = Path.of("released.jar");

  @Test
  void theApiHasOnlyGrownSinceItsLastRelease() throws Exception {
    try (Jar built = new Jar(BUILT.toFile());
        Jar released = new Jar(RELEASED.toFile())) {
      assertThat(objections(released, built)).isEmpty();
    }
  }

  @Test
  void aRemovedMethodIsABreakUnderAnyVersion() throws Exception {
    try (Jar released = new Jar(BUILT.toFile());
        Jar built = without(Driver.class, "stopSignal")) {
      raiseVersions(built, "9.0.0");
      assertThat(objections(released, built))
          .singleElement()
          .asString()
          .contains("breaks", "Driver", "REMOVED stopSignal()");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "dev.davit.api.driver.Driver, destroy, true",
    "dev.davit.api.driver.CommandDriver, program, true",
    "dev.davit.api.driver.Driver, stopSignal, false",
    "dev.davit.api.driver.Launch, cores, false"
  })
  void aNewMethodNeedsANewVersionAndBreaksIfPluginsMustImplementIt(
      Class<?> type, String method, boolean breaks) throws Exception {
    try (Jar released = without(type, method);
        Jar built = new Jar(BUILT.toFile())) {
      assertThat(objections(released, built))
          .singleElement()
          .asString()
          .contains(breaks ? "breaks" : "needs @Version", "ADDED " + method);
    }
  }

  @Test
  void anAdditionUnderANewVersionIsFine() throws Exception {
    try (Jar released = without(Driver.class, "stopSignal");
        Jar built = new Jar(BUILT.toFile())) {
      raiseVersions(built, "1.99.0");
      assertThat(objections(released, built)).isEmpty();
    }
  }

  private static List<String> objections(Jar released, Jar built) throws Exception {
    List<String> objections = new ArrayList<>();
    try (Processor reporter = new Processor()) {
      for (Baseline.Info found :
          new Baseline(reporter, new DiffPluginImpl()).baseline(built, released, null)) {
        Diff diff = found.packageDiff;
        if (diff.getDelta() == Delta.MAJOR
            || diff.getDelta() == Delta.REMOVED
            || diff.getChildren().stream().anyMatch(BaselineTest::asksMoreOfPlugins)) {
          objections.add("this breaks released plugins: " + changesIn(diff).toList());
        } else if (found.mismatch) {
          objections.add(
              "this needs @Version(\"%s\"): %s"
                  .formatted(found.suggestedVersion, changesIn(diff).toList()));
        }
      }
    }
    return objections;
  }

  /** bnd lets a new abstract method pass in a class, and after an interface's default method. */
  private static boolean asksMoreOfPlugins(Diff type) {
    return type.getDelta() != Delta.ADDED
        && type.get("org.osgi.annotation.versioning.ProviderType") == null
        && type.getChildren().stream()
            .anyMatch(it -> it.getDelta() == Delta.ADDED && it.getNewer().get("abstract") != null);
  }

  private static Stream<String> changesIn(Diff diff) {
    return switch (diff.getDelta()) {
      case ADDED, REMOVED -> Stream.of(diff.getDelta() + " " + diff.getName());
      default ->
          diff.getChildren().stream()
              .flatMap(BaselineTest::changesIn)
              .map(change -> diff.getName() + ": " + change);
    };
  }

  private static Jar without(Class<?> type, String method) throws Exception {
    Jar jar = new Jar(BUILT.toFile());
    String path = type.getName().replace('.', '/') + ".class";
    ClassTransform drop =
        ClassTransform.dropping(
            part -> part instanceof MethodModel it && it.methodName().equalsString(method));
    try (InputStream code = jar.getResource(path).openInputStream()) {
      byte[] less = ClassFile.of().transformClass(ClassFile.of().parse(code.readAllBytes()), drop);
      jar.putResource(path, new EmbeddedResource(less, 0));
    }
    return jar;
  }

  private static void raiseVersions(Jar jar, String version) throws Exception {
    Attributes headers = jar.getManifest().getMainAttributes();
    String exports = headers.getValue("Export-Package");
    headers.putValue("Export-Package", exports.replaceAll("(?<=version=\")[^\"]+", version));
  }
}
