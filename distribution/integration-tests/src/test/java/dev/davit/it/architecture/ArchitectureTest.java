package dev.davit.it.architecture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.extension.Extension;
import dev.davit.jobspec.Catalog;
import dev.davit.jobspec.PluginDescriptor;
import java.io.IOException;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassModel;
import java.lang.reflect.AccessFlag;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** The rules of docs/architecture.md, held against the built distribution. */
class ArchitectureTest {
  static final List<ShippedJar> PLUGINS = ShippedJar.in("bundles/plugins");
  static final List<ShippedJar> CORE =
      Stream.concat(
              ShippedJar.in(
                  "bundles/core", "bundles/agent", "bundles/cluster", "bundles/foreground")
                  .stream(),
              ShippedJar.in("lib").stream().filter(jar -> jar.name().equals("launcher")))
          .toList();

  private static final ShippedJar API =
      CORE.stream().filter(jar -> jar.name().equals("api")).findFirst().orElseThrow();
  private static final Set<String> LIBRARIES =
      Set.of("dev.davit.wire", "dev.davit.tls", "dev.davit.archive", "dev.davit.csi");

  /** Blocks, routes, commands and calls that happen to share a name with a plugin. */
  private static final Map<String, String> NAMESAKES =
      Map.ofEntries(
          Map.entry("api", "devices group-services logs migrate network services variables"),
          Map.entry("foreground", "logs"),
          Map.entry("hcl", "variables"),
          Map.entry("http", "artifact stats"),
          Map.entry(
              "jobspec",
              "artifact consul csi devices identity logs migrate network nomad template variables vault"),
          Map.entry("launcher", "consul nomad"),
          Map.entry("lifecycle", "exec migrate"),
          Map.entry("scheduler", "devices logs migrate"),
          Map.entry("shell", "logs"),
          Map.entry("store", "csi"));

  /** Where Davit does choose a plugin, by a name that any bundle may take over. */
  private static final Map<String, String> CHOICES =
      Map.of(
          "api", "exec raw_exec identity", // Who provides an Isolation, and an IdentityIssuer.
          "launcher", "raw_exec"); // "davit run" enables it.

  private static Set<String> names;

  @BeforeAll
  static void readThePluginsNames() throws IOException {
    names =
        Catalog.readJars(PLUGINS.stream().map(ShippedJar::file).toList()).plugins().stream()
            .map(PluginDescriptor::name)
            .collect(Collectors.toSet());
    assertThat(names).contains("docker", "taskdir");
  }

  @ParameterizedTest
  @FieldSource("CORE")
  void theCoreNamesNoPlugin(ShippedJar jar) {
    String excused =
        NAMESAKES.getOrDefault(jar.name(), "") + " " + CHOICES.getOrDefault(jar.name(), "");

    assertThat(jar.texts().stream().filter(names::contains).sorted())
        .as("plugins' names in " + jar)
        .isSubsetOf(excused.split(" "));
    assertThat(jar.usedPackages()).noneMatch(ArchitectureTest::isAPlugins);
    assertThat(jar.texts()).noneMatch(ArchitectureTest::isAPlugins);
  }

  @ParameterizedTest
  @FieldSource("PLUGINS")
  void aPluginUsesOnlyTheApiAndWhatItCarries(ShippedJar jar) {
    List<String> api = API.listed("Export-Package");
    assertThat(jar.listed("Import-Package"))
        .contains("dev.davit.api")
        .filteredOn(name -> !api.contains(name))
        .as("the imports of " + jar)
        .allMatch(
            name -> name.matches("(javax?|jdk|sun\\.misc|org\\.(jspecify|slf4j|w3c|xml))(\\..*)?"));
    assertThat(jar.usedPackages())
        .filteredOn(name -> !api.contains(name) && !LIBRARIES.contains(name))
        .as("the packages that " + jar + " uses")
        .isSubsetOf(jar.packages());
    assertThat(jar.packages())
        .filteredOn(name -> !LIBRARIES.contains(name))
        .as("the packages that " + jar + " carries")
        .allMatch(ArchitectureTest::isAPlugins)
        .allSatisfy(
            name -> assertThat(PLUGINS).filteredOn(it -> it.packages().contains(name)).hasSize(1));
    for (String header :
        List.of("Export-Package", "DynamicImport-Package", "Require-Bundle", "Fragment-Host")) {
      assertThat(jar.listed(header)).as(header + " of " + jar).isEmpty();
    }
  }

  @Test
  void theApiNeedsOnlyTheJdk() {
    assertThat(API.listed("Export-Package")).containsExactlyInAnyOrderElementsOf(API.packages());
    assertThat(API.listed("Import-Package"))
        .allMatch(name -> name.matches("(java|org\\.jspecify|dev\\.davit\\.api)(\\..*)?"));
  }

  @Test
  void everyTypeOfTheApiCanGrow() throws ClassNotFoundException {
    for (ClassModel model : API.classes()) {
      if (model.flags().has(AccessFlag.SYNTHETIC)) {
        continue;
      }
      Class<?> type = Class.forName(model.thisClass().asInternalName().replace('/', '.'));
      if (Modifier.isPublic(type.getModifiers()) && !type.isAnnotation()) {
        assertThat(type.isEnum() || type.isRecord() || type.isSealed())
            .as("whether " + type + " is an enum, a record or sealed")
            .isFalse();
        assertThat(Modifier.isFinal(type.getModifiers()) || saysWhoImplementsIt(model))
            .as("whether " + type + " is final, a @ConsumerType or a @ProviderType")
            .isTrue();
      }
      if (Extension.class.isAssignableFrom(type) && type.isInterface()) {
        for (Method method : type.getDeclaredMethods()) {
          assertThat(method.getExceptionTypes()).as("%s", method).containsExactly(Exception.class);
        }
      }
    }
  }

  private static boolean saysWhoImplementsIt(ClassModel type) {
    return type.findAttribute(Attributes.runtimeInvisibleAnnotations()).stream()
        .flatMap(attribute -> attribute.annotations().stream())
        .anyMatch(mark -> mark.classSymbol().displayName().matches("(Consumer|Provider)Type"));
  }

  private static boolean isAPlugins(String name) {
    return name.matches("dev\\.davit\\.(hook|driver)\\..*");
  }
}
