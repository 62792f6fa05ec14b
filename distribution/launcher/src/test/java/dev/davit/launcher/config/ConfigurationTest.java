package dev.davit.launcher.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.config.AgentConfig;
import dev.davit.config.AgentConfig.Amounts;
import dev.davit.config.AgentConfig.Http;
import dev.davit.config.Retention;
import dev.davit.hcl.Diagnostic;
import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.Source;
import dev.davit.jobspec.Catalog;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigurationTest {
  private static final String DESCRIPTOR =
      """
      format = 1
      driver "box" {
        settings {
          attribute "enabled" { type = bool }
          attribute "size" { type = number }
        }
      }
      """;

  private final Diagnostics diagnostics = new Diagnostics();
  private Host host = new Host(0, Map.of());
  private Optional<Path> dataDirFlag = Optional.empty();

  private AgentConfig read(String... files) {
    List<Source> sources =
        IntStream.range(0, files.length).mapToObj(i -> Source.of(i + ".hcl", files[i])).toList();
    Catalog catalog = Catalog.of(Source.of("plugins.hcl", DESCRIPTOR));
    return Configuration.read(sources, dataDirFlag, catalog, host, diagnostics).agent();
  }

  @Test
  void theDefaultsAreSafe() {
    AgentConfig config = read();

    assertThat(config.http())
        .contains(
            new Http("127.0.0.1", 4646, true, 100, true, true, Optional.empty(), Optional.empty()));
    assertThat(config.plugins()).isEmpty();
    assertThat(diagnostics.all()).isEmpty();
  }

  @Test
  void ofNomadsTelemetryOnlyWhatIsNotHonouredIsWarnedOf() {
    read(
        """
        telemetry {
          prometheus_metrics         = true
          publish_allocation_metrics = false
          statsd_address             = "127.0.0.1:8125"
        }
        """);

    assertThat(diagnostics.hasErrors()).isFalse();
    assertThat(diagnostics.all())
        .hasSize(2)
        .asString()
        .contains("telemetry.statsd_address", "telemetry.publish_allocation_metrics = false");
  }

  @Test
  void everySettingReachesItsField() {
    AgentConfig config =
        read(
            """
            data_dir       = "/srv/davit"
            name           = "n"
            region         = "eu"
            datacenter     = "ams"
            bind_addr      = "0.0.0.0"
            required_hooks = ["audit"]
            addresses { http = "127.0.0.2" }
            ports { http = 5000 }
            ui { enabled = false }
            acl { enabled = false }
            limits { http_max_conns_per_client = 0 }
            tls {
              http                = true
              cert_file           = "/c"
              key_file            = "/k"
              ca_file             = "/a"
              verify_https_client = true
              tls_min_version     = "tls13"
            }
            client { disable_remote_exec = true }
            client {
              enabled           = true
              node_pool         = "gpu"
              node_class        = "big"
              network_interface = "lo"
              cpu_total_compute = 1000
              memory_total_mb   = 2000
              disk_total_mb     = 3000
              min_dynamic_port  = 30000
              max_dynamic_port  = 30010
              max_kill_timeout  = "1m30s"
              gc_max_allocs     = 7
              meta { "rack.row" = 4 }
              options = { "driver.allowlist" = "box" }
              reserved {
                cpu            = 1
                memory         = 2
                disk           = 3
                reserved_ports = "22, 80-82"
              }
            }
            """);

    assertThat(diagnostics.all()).isEmpty();
    assertThat(config)
        .isEqualTo(
            new AgentConfig(
                Path.of("/srv/davit"),
                "eu",
                "consul",
                new AgentConfig.Client(
                    "n",
                    "ams",
                    "gpu",
                    "big",
                    Map.of("rack.row", "4"),
                    "lo",
                    new Amounts(1000, 2000, 3000),
                    new Amounts(1, 2, 3),
                    Set.of(22, 80, 81, 82),
                    30000,
                    30010,
                    Duration.ofSeconds(90),
                    7,
                    List.of("audit"),
                    Map.of("driver.allowlist", "box"),
                    Map.of()),
                Optional.of(
                    new Http(
                        "127.0.0.2",
                        5000,
                        false,
                        0,
                        false,
                        false,
                        Optional.of(
                            new AgentConfig.Tls(
                                Path.of("/c"),
                                Path.of("/k"),
                                Optional.of(Path.of("/a")),
                                true,
                                false)),
                        Optional.empty())),
                Retention.DEFAULT,
                Map.of()));
  }

  @Test
  void onlyTokensAndTlsTogetherLeaveLoopback() {
    String open =
        "bind_addr = \"0.0.0.0\"\ntls = { http = true, cert_file = \"c\", key_file = \"k\" }";

    assertThat(read(open).http().orElseThrow().address()).isEqualTo("0.0.0.0");
    assertThat(diagnostics.all()).isEmpty();
    read(open, "acl { enabled = false }");
    assertThat(diagnostics.render()).contains("needs tokens and TLS");
  }

  @Test
  void laterFilesOverrideKeyByKey() {
    AgentConfig config =
        read(
            """
            acl { enabled = false }
            tls { http = true }
            client {
              node_class = "kept"
              meta = { a = "1", b = "1" }
            }
            plugin "box" {
              config {
                enabled = true
                size    = 1
              }
            }
            """,
            """
            acl { enabled = true }
            tls { http = false }
            client {
              meta { b = "2" }
            }
            plugin "box" {
              config = { enabled = false }
            }
            """);

    assertThat(diagnostics.all()).isEmpty();
    assertThat(config.http().orElseThrow().wantsToken()).isTrue();
    assertThat(config.client().nodeClass()).isEqualTo("kept");
    assertThat(config.client().meta()).isEqualTo(Map.of("a", "1", "b", "2"));
    assertThat(config.plugins()).isEqualTo(Map.of("box", Map.of("enabled", false, "size", 1L)));
  }

  @Test
  void whatDoesNotApplyGetsOneWarning() {
    String file =
        """
        consul { address = "127.0.0.1:1" }
        server {
          enabled          = true
          bootstrap_expect = 1
        }
        plugin "bax" {}
        """;

    read(file, file);

    assertThat(diagnostics.hasErrors()).isFalse();
    assertThat(diagnostics.all())
        .extracting(Diagnostic::message)
        .containsExactly(
            "consul does not apply to Davit, and is ignored.",
            "server.bootstrap_expect does not apply to Davit, and is ignored.",
            "No plugin \"bax\" is installed, so its settings have no effect yet. Did you mean \"box\"?");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          datacentre = "x"                                 | Did you mean "datacenter"?
          client { node_clas = "x" }                       | Did you mean "node_class"?
          node_class = "x"                                 | Did you mean client.node_class?
          client { region = "x" }                          | It belongs outside every block.
          "acl.enabled" = false                            | There is no setting
          tls { http = true }                              | needs tls.cert_file and tls.key_file
          tls = { verify_https_client = true }             | needs tls.http = true and tls.ca_file
          audit { enabled = true }                         | no audit log
          keyring "awskms" {}                              | keyring is refused
          client { enabled = false }                       | always runs tasks
          bind_addr = "0.0.0.0"                            | needs tokens and TLS
          addresses { http = "::" }                        | needs tokens and TLS
          bind_addr = "{{ GetPrivateIP }}"                 | must be one IP address
          ports { http = 70000 }                           | from 1 to 65535
          ports = 4646                                     | Wrong value for ports
          acl { enabled = "perhaps" }                      | Wrong value for acl.enabled
          acl "x" {}                                       | takes no label
          name {}                                          | is not a block
          data_dir = "data"                                | absolute path
          log_level = "loud"                               | one of TRACE
          client { max_kill_timeout = "soon" }             | Wrong value for client.max_kill_timeout
          client { min_dynamic_port = 40000 }              | is above max_dynamic_port
          client { reserved = { reserved_ports = "9-1" } } | ends before it starts
          client { meta = { a = [1] } }                    | Wrong value for client.meta.a
          plugin {}                                        | takes one label
          plugin "box" { enabled = true }                  | inside config
          plugin "box" { config = { enabeld = true } }     | Did you mean "enabled"?
          """)
  void aMistakeIsOneErrorWithItsPlace(String file, String message) {
    read(file);

    assertThat(diagnostics.all()).hasSize(1);
    assertThat(diagnostics.render()).startsWith("0.hcl:1:").contains(": error: ", message);
  }

  @Test
  void theDataFolderComesFromTheFlagTheFileTheVariableOrTheUser() {
    assertThat(read().dataDir()).hasToString("/var/lib/davit");
    host = new Host(1000, Map.of("HOME", "/home/u"));
    assertThat(read().dataDir()).hasToString("/home/u/.local/state/davit");
    host = new Host(1000, Map.of("DAVIT_DATA_DIR", "/variable"));
    assertThat(read().dataDir()).hasToString("/variable");
    assertThat(read("data_dir = \"/file\"").dataDir()).hasToString("/file");
    dataDirFlag = Optional.of(Path.of("/flag"));
    assertThat(read("data_dir = \"/file\"").dataDir()).hasToString("/flag");
  }

  @Test
  void tasksInheritWhatIsAllowedAndNotDenied() {
    host =
        new Host(
            0,
            Map.of(
                "PATH",
                "p",
                "LC_TIME",
                "l",
                "HOME",
                "h",
                "VAULT_TOKEN",
                "v",
                "APP_A",
                "a",
                "APP_KEY",
                "k"));

    assertThat(read().client().hostEnvironment()).containsOnlyKeys("PATH", "LC_TIME", "HOME");
    assertThat(
            read("client { options = { \"env.allowlist\" = \"APP_*\", \"env.denylist\" = \"HOME, APP_KEY\" } }")
                .client()
                .hostEnvironment())
        .containsOnlyKeys("PATH", "LC_TIME", "APP_A");
  }

  @Test
  void theSettingsOfGarbageCollectionReachTheirFields() {
    AgentConfig config =
        read(
            """
            client {
              gc_interval              = "7s"
              gc_disk_usage_threshold  = 8.5
              gc_inode_usage_threshold = 9
            }
            server {
              job_gc_threshold        = "1h"
              eval_gc_threshold       = "2h"
              batch_eval_gc_threshold = "3h"
              deployment_gc_threshold = "4h"
              job_tracked_versions    = 5
              job_gc_interval         = "6h"
            }
            """);

    assertThat(diagnostics.all()).isEmpty();
    assertThat(config.retention())
        .isEqualTo(
            new Retention(
                Duration.ofHours(1),
                Duration.ofHours(2),
                Duration.ofHours(3),
                Duration.ofHours(4),
                5,
                Duration.ofHours(6),
                new Retention.Disk(8.5, 9, Duration.ofSeconds(7))));
  }
}
