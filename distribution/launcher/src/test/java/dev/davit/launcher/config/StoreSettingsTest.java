package dev.davit.launcher.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.config.AgentConfig;
import dev.davit.config.EtcdConfig;
import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.Source;
import dev.davit.jobspec.Catalog;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoreSettingsTest {
  private final Diagnostics diagnostics = new Diagnostics();

  private AgentConfig read(String... files) {
    List<Source> sources = Stream.of(files).map(text -> Source.of("agent.hcl", text)).toList();
    Catalog catalog = Catalog.of(Source.of("plugins.hcl", "format = 1"));
    return Configuration.read(
            sources, Optional.empty(), catalog, new Host(0, Map.of()), diagnostics)
        .agent();
  }

  @Test
  void endpointsAreEnough() {
    assertThat(read().etcd()).isEmpty();

    AgentConfig config = read("store \"etcd\" { endpoints = [\"http://a\", \"http://[::1]:1/\"] }");

    assertThat(config.etcd())
        .contains(
            new EtcdConfig(
                List.of(URI.create("http://a:2379"), URI.create("http://[::1]:1")),
                "davit/",
                EtcdConfig.Tls.DEFAULT,
                Optional.empty(),
                Duration.ofSeconds(15),
                Duration.ofMinutes(1),
                Duration.ofMinutes(5)));
    assertThat(config.http().orElseThrow().rpc()).isPresent();
    assertThat(diagnostics.all()).isEmpty();
  }

  @Test
  void everySettingReachesItsFieldAndThePasswordMayHaveAFileOfItsOwn() {
    AgentConfig config =
        read(
            """
            store "etcd" {
              endpoints           = ["https://a:1"]
              prefix              = "p"
              ca_file             = "/a"
              cert_file           = "/c"
              key_file            = "/k"
              tls_server_name     = "n"
              username            = "u"
              heartbeat_ttl       = "3s"
              grace_period        = "4s"
              compaction_interval = "0s"
            }
            """,
            "store \"etcd\" { password = \"hunter2\" }");

    assertThat(config.etcd())
        .contains(
            new EtcdConfig(
                List.of(URI.create("https://a:1")),
                "p/",
                new EtcdConfig.Tls(
                    Optional.of(Path.of("/a")),
                    Optional.of(Path.of("/c")),
                    Optional.of(Path.of("/k")),
                    "n"),
                Optional.of(new EtcdConfig.Login("u", "hunter2")),
                Duration.ofSeconds(3),
                Duration.ofSeconds(4),
                Duration.ZERO));
    assertThat(config.toString()).doesNotContain("hunter2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          store { endpoints = ["http://a"] }                | Write store "etcd"
          store "consul" {}                                 | Write store "etcd"
          store "etcd" {}                                   | needs endpoints
          store "etcd" { endpoints = [] }                   | at least one
          store "etcd" { endpoints = ["a:2379"] }           | http://HOST:PORT
          store "etcd" { endpoints = ["http://u:p@a"] }     | http://HOST:PORT
          store "etcd" { endpoints = ["http://a:70000"] }   | http://HOST:PORT
          store "etcd" { endpoint = "http://a" }            | endpoints
          store "etcd" { heartbeat_ttl = "1s" }             | at least 2s
          store "etcd" { heartbeat_ttl = "2500ms" }         | whole number
          store "etcd" { cert_file = "/c" }                 | go together
          store "etcd" { username = "u" }                   | go together
          """)
  void aMistakeIsAnError(String file, String advice) {
    read(file);

    assertThat(diagnostics.hasErrors()).isTrue();
    assertThat(diagnostics.all().toString()).contains(advice);
  }

  @Test
  void certificatesAreNotPassedOverInSilence() {
    read("store \"etcd\" {\n endpoints = [\"http://a\"]\n ca_file = \"/a\"\n}");

    assertThat(diagnostics.all().toString()).contains("must start with https://");
  }
}
