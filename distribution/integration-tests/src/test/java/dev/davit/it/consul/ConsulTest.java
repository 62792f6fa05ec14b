package dev.davit.it.consul;

import static dev.davit.it.process.Command.patiently;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.it.process.JobFiles;
import dev.davit.testing.ConsulServer;
import dev.davit.testing.Programs;
import java.net.http.HttpResponse;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ConsulTest {
  @RegisterExtension static final ConsulNode NODE = new ConsulNode();

  private static final String SMALL = "resources {\n cpu = 10\n memory = 64\n}\n";
  private static final String SERVER =
      "echo hello > local/index.html; exec busybox httpd -f -p %s -h local";
  private static final String SCRIPT_CHECK =
      """
      check {
        type     = "script"
        command  = "/bin/sh"
        args     = ["-c", "date +%s%N"]
        interval = "1s"
        timeout  = "30s"
      }
      """;

  private static String webGroup(String moreOfTheService) {
    return """
        network {
          port "http" {}
        }
        service {
          name = "web"
          port = "http"
          task = "t"
          check {
            type     = "http"
            path     = "/"
            interval = "1s"
            timeout  = "30s"
          }
          %s
        }
        """
            .formatted(moreOfTheService)
        + JobFiles.task(
            "t",
            SERVER.formatted("$NOMAD_PORT_http"),
            SMALL + "service {\nname = \"worker\"\n" + SCRIPT_CHECK + "}");
  }

  private static String meshGroup(String name, String proxy, String script, String more)
      throws Exception {
    return """
        network { mode = "bridge" }
        update { min_healthy_time = "1ms" }
        service {
          name = "%s"
          port = "8080"
          connect {
            sidecar_service {
              proxy {
                %s
              }
            }
            sidecar_task {
              driver = "raw_exec"
              config {
                command = "%s"
                args    = ["connect", "proxy", "-proxy-id", "${CONSUL_PROXY_ID}", "-log-level=${meta.connect.log_level}"]
              }
              %s
              shutdown_delay = "1ms"
            }
          }
        }
        """
            .formatted(name, proxy, Programs.CONSUL.path(), SMALL)
        + JobFiles.task("t", script, SMALL + more);
  }

  private static void awaitHealthy(String service) {
    patiently().until(() -> NODE.read("health/service/" + service + "?passing").size() == 1);
  }

  private static String scriptOutput(String service) throws Exception {
    return NODE.read("agent/checks")
        .valueStream()
        .filter(check -> check.path("ServiceName").asString().equals(service))
        .filter(check -> check.path("Type").asString().equals("ttl"))
        .map(check -> check.path("Output").asString())
        .collect(Collectors.joining());
  }

  private static void awaitScriptRun(String service) throws Exception {
    String before = scriptOutput(service);
    patiently().until(() -> scriptOutput(service), now -> !now.isEmpty() && !now.equals(before));
  }

  private static void stopAll(String... jobs) throws Exception {
    for (String job : jobs) {
      NODE.agent.delete("/v1/job/" + job);
    }
    for (String job : jobs) {
      NODE.agent.awaitAllocation(job, "complete");
    }
    patiently().untilAsserted(() -> assertThat(NODE.read("agent/services")).isEmpty());
  }

  /** Follows Consul's blocking query, and gives each state of the service's healthy instances. */
  private static FutureTask<Set<String>> watch(String service, AtomicBoolean done) {
    FutureTask<Set<String>> watcher =
        new FutureTask<>(
            () -> {
              Set<String> seen = new HashSet<>();
              String index = "0";
              do {
                String path =
                    "health/service/%s?passing&wait=500ms&index=%s".formatted(service, index);
                HttpResponse<String> answer = NODE.consul.call("GET", path, "", ConsulServer.ROOT);
                index = answer.headers().firstValue("X-Consul-Index").orElseThrow();
                // An instance that left and came back has another CreateIndex.
                seen.add(
                    JsonMapper.shared()
                        .readTree(answer.body())
                        .at("/0/Service/CreateIndex")
                        .asString("none"));
              } while (!done.get());
              return seen;
            });
    Thread.startVirtualThread(watcher);
    return watcher;
  }

  @Test
  void swapsAndARestartUnlistNothingAndH16ScriptsGoOn() throws Exception {
    NODE.run("web", webGroup(""));
    awaitHealthy("web");
    awaitHealthy("worker");
    AtomicBoolean done = new AtomicBoolean();
    List<FutureTask<Set<String>>> watchers = List.of(watch("web", done), watch("worker", done));
    try {
      NODE.agent.swap(NODE.sandbox, "davit-hook-services");
      NODE.agent.swap(NODE.sandbox, "davit-hook-consul");
      awaitScriptRun("worker");
      NODE.agent.command().kill();
      NODE.startAgent();
      awaitScriptRun("worker");
    } finally {
      done.set(true);
    }
    for (FutureTask<Set<String>> watcher : watchers) {
      assertThat(watcher.get()).hasSize(1).doesNotContain("none");
    }

    NODE.run("web", webGroup(SCRIPT_CHECK));
    awaitScriptRun("web");
    awaitHealthy("web");
    assertThat(NODE.agent.get("/v1/job/web/allocations")).hasSize(1);
    stopAll("web");
  }

  @Test
  void trafficFlowsThroughConnectUntilAnIntentionStopsItAndH15() throws Exception {
    String intention =
        "{'SourceName': 'client', 'DestinationName': 'my-api', 'SourceType': 'consul', 'Action': '%s'}";
    String id =
        JsonMapper.shared()
            .readTree(NODE.consul.must("POST", "connect/intentions", intention.formatted("allow")))
            .path("ID")
            .asString();
    NODE.consul.must("PUT", "kv/greeting", "hi");
    JsonNode api = NODE.run("api", meshGroup("my-api", "", SERVER.formatted("127.0.0.1:8080"), ""));
    JsonNode client =
        NODE.run(
            "client",
            meshGroup(
                "client",
                "upstreams {\n destination_name = \"my-api\"\n local_bind_port = 9191\n}",
                """
                while sleep 0.1; do
                  busybox wget -qO- http://$NOMAD_UPSTREAM_ADDR_my_api/ || echo refused
                done""",
                """
                template {
                  destination = "local/seen"
                  change_mode = "noop"
                  data = "{{ key `greeting` }} {{ range connect `my-api` }}{{ .Name }} {{ .Address }}{{ end }} {{ (caLeaf `client`).Service }}"
                }"""));

    awaitAnswers(client, "hello");
    // It has no check but its proxy's.
    patiently()
        .until(
            () -> NODE.agent.get("/v1/job/api/deployment").path("Status").asString(),
            "successful"::equals);
    String seen = "/v1/client/fs/cat/" + client.path("ID").asString() + "?path=t/local/seen";
    patiently()
        .until(
            () -> NODE.agent.call("GET", seen, "", NODE.agent.token()).body(),
            "hi my-api-sidecar-proxy 10.99.0.1 client"::equals);
    // The proxies hear of the intention through the sockets that the successor has opened.
    NODE.agent.swap(NODE.sandbox, "davit-hook-consul");
    awaitAnswers(client, "hello");
    NODE.consul.must("PUT", "connect/intentions/" + id, intention.formatted("deny"));
    awaitAnswers(client, "refused");
    NODE.consul.must("PUT", "connect/intentions/" + id, intention.formatted("allow"));
    awaitAnswers(client, "hello");

    assertThat(tokensOf("allocation")).hasSize(2);
    NODE.consul.must("DELETE", "acl/token/" + tokensOf(api.path("ID").asString()).getFirst(), "");
    stopAll("api", "client");
    patiently().untilAsserted(() -> assertThat(tokensOf("allocation")).isEmpty());
  }

  /** Several new ones in a row, so that a connection which a swap has cut proves nothing. */
  private static void awaitAnswers(JsonNode client, String answer) throws Exception {
    String before = NODE.agent.stdout(client, "t");
    int seen = before.matches("(?s)(hello|refused).*") ? before.length() : 0;
    patiently()
        .until(
            () -> NODE.agent.stdout(client, "t"),
            all -> all.indexOf((answer + "\n").repeat(3), seen) >= 0);
  }

  private static List<String> tokensOf(String description) throws Exception {
    return NODE.read("acl/tokens")
        .valueStream()
        .filter(token -> token.path("Description").asString().contains(description))
        .map(token -> token.path("AccessorID").asString())
        .toList();
  }

  @Test
  void withConsulAwayTasksRunAndRegistrationsCatchUp() throws Exception {
    Function<String, String> group =
        name -> JobFiles.task("t", "exec sleep 600", SMALL + "service { name = \"" + name + "\" }");
    JsonNode before = NODE.run("before", group.apply("before"));
    awaitHealthy("before");
    NODE.consul.close();
    try {
      NODE.run("during", group.apply("during"));
    } finally {
      NODE.consul.startAgain();
      NODE.admitTheAgent();
    }

    awaitHealthy("before");
    awaitHealthy("during");
    JsonNode task =
        NODE.agent.get("/v1/allocation/" + before.path("ID").asString()).at("/TaskStates/t");
    assertThat(task.path("State").asString()).isEqualTo("running");
    assertThat(task.path("Restarts").asInt()).isZero();
    stopAll("before", "during");
  }

  @Test
  void aGatewayIsRefusedByName() throws Exception {
    String service = "service {\nname = \"edge\"\nconnect {\ngateway {\nmesh {}\n}\n}\n}";

    assertThatThrownBy(() -> NODE.run("edge", service + "\n" + JobFiles.task("t", "true", "")))
        .hasMessageContainingAll("service.connect.gateway", "gateways are not supported");
  }
}
