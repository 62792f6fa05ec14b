package dev.davit.launcher.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.Source;
import dev.davit.jobspec.Catalog;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopLevelSettingsTest {
  private static final String DESCRIPTOR =
      """
      format = 1
      hook "safe" {
        top_level_settings = true
        settings {
          attribute "address" { type = string }
          attribute "size" { type = number }
        }
      }
      hook "shy" {}
      hook "barn" {
        top_level_settings = ["stall", "doors"]
        settings {
          attribute "doors" { type = number }
          block "stall" {
            labelled = true
            attribute "width" {
              type     = number
              required = true
            }
          }
        }
      }
      hook "keyring" { top_level_settings = true }
      """;

  private final Diagnostics diagnostics = new Diagnostics();
  @TempDir Path dataDir;

  private Map<String, Map<String, Object>> read(String file) {
    Catalog catalog = Catalog.of(Source.of("plugins.hcl", DESCRIPTOR));
    List<Source> files = List.of(Source.of("agent.hcl", file));
    return Configuration.read(
            files, Optional.of(dataDir), catalog, new Host(0, Map.of()), diagnostics)
        .agent()
        .plugins();
  }

  @Test
  void bothFormsAreMergedInTheOrderWritten() {
    Map<String, Map<String, Object>> settings =
        read(
            """
            safe {
              address = "first"
              size    = 1
            }
            plugin "safe" {
              config {
                address = "${second}"
                size    = 2
              }
            }
            safe { size = 3 }
            """);

    assertThat(diagnostics.all()).isEmpty();
    assertThat(settings).isEqualTo(Map.of("safe", Map.of("address", "${second}", "size", 3L)));
  }

  @Test
  void aMapStandsForTheBlock() {
    assertThat(read("safe = { size = 1 }")).isEqualTo(Map.of("safe", Map.of("size", 1L)));
  }

  @Test
  void labelledBlocksThatStandAloneAreMergedByLabel() {
    String file =
        """
        client {
          stall "a" { width = 1 }
          stall "b" { width = 2 }
        }
        stall "a" { width = "3" }
        """;
    assertThat(read(file).get("barn"))
        .isEqualTo(Map.of("stall", Map.of("a", Map.of("width", 3L), "b", Map.of("width", 2L))));
    assertThat(diagnostics.all()).isEmpty();
  }

  @Test
  void anAttributeMayStandAloneToo() {
    assertThat(read("client { doors = 2 }").get("barn")).isEqualTo(Map.of("doors", 2L));
    assertThat(diagnostics.all()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          safe { adress = "a" } | Did you mean "address"?
          safe "one" {}         | takes no label
          stall { width = 1 }   | takes one label
          stall "a" {}          | stall.a.width is required
          doors = "many"        | doors
          safe = 1              | There is no setting safe
          shy {}                | There is no setting shy
          keyring {}            | keyring is refused
          """)
  void mistakesAreErrors(String file, String message) {
    read(file);

    assertThat(diagnostics.hasErrors()).isTrue();
    assertThat(diagnostics.all()).singleElement().asString().contains(message);
  }
}
