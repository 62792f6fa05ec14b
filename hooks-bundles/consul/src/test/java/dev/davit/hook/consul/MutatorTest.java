package dev.davit.hook.consul;

import static dev.davit.hook.consul.Rig.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.data.Data;
import dev.davit.api.job.Group;
import dev.davit.api.job.Job;
import dev.davit.api.job.Port;
import dev.davit.api.job.Task;
import dev.davit.hook.consul.connect.ConnectMutator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MutatorTest {
  private static final String BRIDGE =
      "{'mode': 'bridge', 'port': [{'name': 'http', 'to': 8080}, {'name': 'any'}]}";

  private static Job mutate(String network, String service, String... tasks) throws Exception {
    Data group =
        Data.builder()
            .put("name", "g")
            .put("network", List.of(json(network)))
            .put(
                "service",
                List.of(
                    json("{'name': 'api', 'provider': 'consul', 'port': 'http', " + service + "}")))
            .put("task", Stream.of(tasks).map(name -> Map.of("name", name)).toList())
            .build();
    Job job = new ConnectMutator().mutate(new Job(Data.EMPTY.with("group", List.of(group))));
    assertThat(new ConnectMutator().mutate(job)).as("a second time").isEqualTo(job);
    return job;
  }

  private static Group group(String service) throws Exception {
    return mutate(BRIDGE, service, "t").groups().getFirst();
  }

  @Test
  void aSidecarGetsEnvoyAndAPort() throws Exception {
    Group group = group("'connect': {'sidecar_service': {}}");

    Task proxy = group.task("connect-proxy-api").orElseThrow();
    assertThat(proxy.data().text("kind")).isEqualTo("connect-proxy:api");
    assertThat(proxy.config().text("image")).isEqualTo("${meta.connect.sidecar_image}");
    assertThat(proxy.isSidecar()).isTrue();
    assertThat(group.networks().getFirst().ports().getLast().data())
        .isEqualTo(json("{'name': 'connect-proxy-api', 'to': -1}"));
  }

  @Test
  void configIsMergedUnlessTheDriverChanges() throws Exception {
    String connect = "'connect': {'sidecar_service': {}, 'sidecar_task': {'name': 'p', %s}}";

    assertThat(
            group(connect.formatted("'config': {'image': 'x'}"))
                .task("p")
                .orElseThrow()
                .config()
                .keys())
        .containsOnly("image", "args");
    assertThat(
            group(connect.formatted("'driver': 'exec', 'config': {'command': 'x'}"))
                .task("p")
                .orElseThrow()
                .config())
        .isEqualTo(json("{'command': 'x'}"));
  }

  @Test
  void anExposedCheckGetsAPathAndAPort() throws Exception {
    Group group =
        group(
            "'connect': {'sidecar_service': {}}, 'check': [{'type': 'http', 'path': '/h', 'expose': true}]");

    Data service = group.data().blocks("service").getFirst();
    assertThat(service.blocks("check").getFirst().text("port")).isEqualTo("svc_api_ck_0");
    assertThat(
            service
                .block("connect")
                .block("sidecar_service")
                .block("proxy")
                .block("expose")
                .blocks("path"))
        .containsExactly(
            json("{'path': '/h', 'local_path_port': 8080, 'listener_port': 'svc_api_ck_0'}"));
    assertThat(group.networks().getFirst().ports()).extracting(Port::name).contains("svc_api_ck_0");
  }

  @Test
  void aNativeTaskIsMarked() throws Exception {
    Job job = mutate("{}", "'task': 'b', 'connect': {'native': true}", "a", "b");

    assertThat(job.groups().getFirst().tasks())
        .extracting(task -> task.data().text("kind"))
        .containsExactly("", "connect-native:api");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'connect': {}                                          | either sidecar_service or native
          'connect': {'native': true, 'sidecar_service': {}}     | either sidecar_service or native
          'connect': {'native': true}                            | needs task =
          'provider': 'nomad', 'connect': {'native': true}       | needs provider
          'connect': {'sidecar_service': {'port': 'no'}}         | no port named "no"
          'check': [{'type': 'http', 'expose': true}]            | with a sidecar_service can have expose
          'port': 'any', 'connect': {'sidecar_service': {}}, 'check': [{'type': 'http', 'expose': true}] | to be a number
          'connect': {'sidecar_service': {'proxy': {'upstreams': [{'destination_name': 'a'}]}}} | local_bind_port
          'connect': {'sidecar_service': {'proxy': {'upstreams': [{'destination_name': 'a', 'local_bind_port': 1}, {'destination_name': 'b', 'local_bind_port': 1}]}}} | listen on 127.0.0.1:1
          """)
  void mistakesNameTheirService(String service, String message) {
    assertThatThrownBy(() -> mutate(BRIDGE, service, "a", "b"))
        .hasMessageContainingAll("Group \"g\", service \"api\"", message);
  }

  @Test
  void aSidecarNeedsANetworkOfItsOwn() {
    assertThatThrownBy(() -> mutate("{}", "'connect': {'sidecar_service': {}}", "t"))
        .hasMessageContaining("mode = \"bridge\"");
  }
}
