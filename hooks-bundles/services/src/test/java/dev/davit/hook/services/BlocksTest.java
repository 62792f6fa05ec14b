package dev.davit.hook.services;

import static dev.davit.hook.services.Samples.check;
import static dev.davit.hook.services.Samples.service;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.AssignedPort;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.driver.GroupNetwork;
import dev.davit.api.driver.TaskAddress;
import dev.davit.api.services.Check;
import dev.davit.api.services.Service;
import dev.davit.testkit.FakeHookContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BlocksTest {
  private static final TaskAddress CONTAINER = TaskAddress.of("172.17.0.2").withPort("db", 5432);

  private final FakeHookContext task = new FakeHookContext(Path.of("alloc"));

  @BeforeEach
  void givePorts() {
    task.ports().add(AssignedPort.of("http", "10.0.0.1", 20001).mappedTo(80));
    task.ports().add(AssignedPort.of("db", "10.0.0.1", 20002).ownedBy("web"));
    task.ports().add(AssignedPort.of("theirs", "10.0.0.1", 20003).ownedBy("other"));
  }

  private Service resolve(Data service, Optional<TaskAddress> own) throws PluginException {
    return Blocks.ofTask(task.with("service", List.of(service)), own).services().getFirst();
  }

  @ParameterizedTest
  @CsvSource({
    "auto,       http, '',          false, 10.0.0.1:20001",
    "auto,       http, '',          true,  172.17.0.2:80",
    "auto,       '',   '',          false, :0",
    "auto,       8080, '',          false, :8080",
    "auto,       http, example.org, true,  example.org:20001",
    "auto,       443,  [fd00::9],   false, fd00::9:443",
    "host,       db,   '',          true,  10.0.0.1:20002",
    "driver,     db,   '',          false, 172.17.0.2:5432",
    "driver,     6379, '',          false, 172.17.0.2:6379",
    "alloc,      http, '',          false, 172.26.64.2:80",
    "alloc_ipv6, 9000, '',          false, fd00::2:9000"
  })
  void theModeChoosesTheAddress(
      String mode, String port, String address, boolean advertised, String expected)
      throws Exception {
    task.share(
        GroupNetwork.KEY, GroupNetwork.HOST.withAddress("172.26.64.2").withAddressIpv6("fd00::2"));

    Service service =
        resolve(
            service("s").with("address_mode", mode).with("port", port).with("address", address),
            Optional.of(advertised ? CONTAINER.advertised() : CONTAINER));

    assertThat(service.address() + ":" + service.port()).isEqualTo(expected);
  }

  @Test
  void aCheckGoesThroughTheHostUnlessItSaysOtherwise() throws Exception {
    Data tcp = check("tcp");
    Data service =
        service("s", tcp, tcp.with("address_mode", "driver"), tcp.with("port", "81"))
            .with("port", "http");

    assertThat(resolve(service, Optional.of(CONTAINER.advertised())).checks())
        .extracting(Check::authority)
        .containsExactly("10.0.0.1:20001", "172.17.0.2:80", "127.0.0.1:81");
  }

  @Test
  void referencesAreFilledInEverywhere() throws Exception {
    task.variables().put("X", "eu");

    Service service =
        resolve(
            service("s-${X}", check("http").with("path", "/${X}"))
                .with("port", "http")
                .with("tags", List.of("${X}", "${unknown}"))
                .with("meta", Map.of("k${X}", "v${X}")),
            Optional.empty());

    assertThat(service.id()).isEqualTo("alloc-web-s-eu-http");
    assertThat(service.tags()).containsExactly("eu", "${unknown}");
    assertThat(service.meta()).isEqualTo(Map.of("keu", "veu"));
    assertThat(service.checks().getFirst().block().text("path")).isEqualTo("/eu");
    assertThat(service.checks().getFirst().name()).isEqualTo("service: \"s-eu\" check");
  }

  @Test
  void aChecksIdChangesOnlyWithTheCheck() throws Exception {
    Data one = check("http").with("path", "/").with("method", "GET");
    Data reordered = check("http").with("method", "GET").with("path", "/");
    List<String> ids = new ArrayList<>();
    for (Data check : List.of(one, reordered, one.with("path", "/x"))) {
      Data service = service("s", check).with("port", "http").with("tags", List.of("t" + ids));
      ids.add(resolve(service, Optional.empty()).checks().getFirst().id());
    }

    assertThat(ids.get(0))
        .matches("\\p{XDigit}{32}")
        .isEqualTo(ids.get(1))
        .isNotEqualTo(ids.get(2));
  }

  @Test
  void whatIsWrongIsNamed() {
    task.variables().put("X", "a_b");
    Map.of(
            service("s-${X}"), "service name \"s-a_b\"",
            service("s").with("port", "theirs"), "service \"s\": there is no port named \"theirs\"",
            service("s").with("port", "65536"), "no port named \"65536\"",
            service("s", check("tcp").with("name", "c").with("port", "htp")),
                "check \"c\" of service \"s\": there is no port named \"htp\"",
            service("s").with("address_mode", "driver"), "address_mode = \"driver\" needs")
        .forEach(
            (service, complaint) ->
                assertThatThrownBy(() -> resolve(service, Optional.empty()))
                    .hasMessageContaining(complaint));
  }
}
