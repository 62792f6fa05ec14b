package dev.davit.it.services;

import static dev.davit.it.process.Command.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.Background;
import dev.davit.client.Event;
import dev.davit.client.EventStream;
import dev.davit.client.ServiceInstance;
import dev.davit.client.Services;
import dev.davit.it.credentials.Node;
import dev.davit.it.process.Command;
import dev.davit.it.process.JobFiles;
import dev.davit.it.process.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;

/** No job here names the built-in registry: the agent's default makes them use it. */
class ServicesTest {
  @RegisterExtension static final Node NODE = new Node("default_service_provider = \"nomad\"\n");

  private static final String SMALL = "resources {\n cpu = 10\n memory = 10\n}\n";

  /** It listens only after a while, dies at once on a signal, and answers with its version. */
  private static final String SERVER =
      """
      use IO::Socket::INET;
      select(undef, undef, undef, 0.3);
      $SIG{PIPE} = "IGNORE";
      my $server = IO::Socket::INET->new(
        LocalAddr => $ENV{NOMAD_ADDR_http}, Listen => 50, ReuseAddr => 1) or die $!;
      while (my $client = $server->accept) {
        while (<$client>) { last if /^\\r\\n$/ }
        print $client "HTTP/1.0 $ARGV[0] X\\r\\n\\r\\n$ARGV[1]";
      }
      """;

  private static Services registry() throws IOException {
    return NODE.client().services();
  }

  private static String job(String id, String body) {
    return "job \"" + id + "\" {\n" + body + "\n}";
  }

  private static String check(String attributes) {
    return "check {\n interval = \"1s\"\n timeout = \"20s\"\n"
        + attributes.replace(';', '\n')
        + "\n}\n";
  }

  private static String service(String name, String more) {
    return "service {\n name = \"" + name + "\"\n" + more + "\n}\n";
  }

  private static String script(String command) {
    return check("type = \"script\";command = \"/bin/sh\";args = [\"-c\", \"" + command + "\"]");
  }

  private static Command davit(String... arguments) throws IOException {
    return NODE.davit("", arguments);
  }

  private static List<JsonNode> allocations(String job) throws Exception {
    return NODE.agent.get("/v1/job/" + job + "/allocations").valueStream().toList();
  }

  private static List<JsonNode> events(JsonNode allocation, String type) {
    return allocation
        .at("/TaskStates/t/Events")
        .valueStream()
        .filter(event -> event.path("Type").asString().equals(type))
        .toList();
  }

  private static void submitWeb(int status, String version, String update) throws Exception {
    Path server = NODE.sandbox.write("server.pl", SERVER);
    String service =
        service(
            "web",
            "port = \"http\"\ntags = [\"live\"]\ncanary_tags = [\"canary\"]\n"
                + check("type = \"http\";path = \"/\""));
    NODE.agent.submit(
        job(
            "web",
            """
            update {
              min_healthy_time = "1ms"
              auto_revert      = true
              %s
            }
            group "g" {
              count          = 3
              shutdown_delay = "1s"
              network {
                port "http" {}
              }
              %s
              %s
            }
            """
                .formatted(
                    update,
                    service,
                    JobFiles.task(
                        "t", "exec perl " + server + " " + status + " " + version, SMALL))));
  }

  private static void awaitDeployment(int version) {
    patiently()
        .until(
            () -> NODE.agent.get("/v1/job/web/deployment"),
            it ->
                it.path("JobVersion").asInt(-1) == version
                    && it.path("Status").asString().equals("successful"));
  }

  @Test
  void aRollingUpdateLosesNoRequestAndACanaryWhoseCheckFailsIsReverted() throws Exception {
    submitWeb(200, "old", "");
    awaitDeployment(0);

    RegistryFollower client = new RegistryFollower(registry(), "web");
    try (client) {
      submitWeb(200, "new", "");
      awaitDeployment(1);

      submitWeb(500, "broken", "canary = 1\nhealthy_deadline = \"2s\"\nprogress_deadline = \"0s\"");
      patiently()
          .until(
              () -> registry().allInstances("web"),
              all -> all.stream().anyMatch(one -> one.tags().equals(List.of("canary"))));
      awaitDeployment(3);
    }

    assertThat(client.losses).isEmpty();
    assertThat(client.answers).containsOnly("old", "new").endsWith("new", "new", "new");
    assertThat(registry().allInstances("web"))
        .hasSize(3)
        .allMatch(one -> one.isHealthy() && one.tags().equals(List.of("live")));
    patiently()
        .untilAsserted(
            () ->
                assertThat(NODE.agent.get("/v1/why/web").toString())
                    .contains("has failed", "The http check of service \\\"web\\\" is critical"));
    NODE.agent.delete("/v1/job/web");
  }

  /** H14. Its task notes the time of each signal, and ends only when the test lets it. */
  private static String delayed(String name, String ofGroup, String ofTask) {
    String file = NODE.sandbox.path(name).toString();
    String script =
        "trap 'date +%s%N > FILE.tmp; mv FILE.tmp FILE.signalled; cat FILE.gate; exit' INT\n"
            + "mkfifo FILE.gate; touch FILE.ready; sleep 600 & wait";
    String task =
        """
        shutdown_delay = "400ms"
        kill_timeout   = "30s"
        template {
          data        = "{{ with nomadVar \\"nomad/jobs/delayed\\" }}{{ .v }}{{ end }}"
          destination = "local/v"
          splay       = "1ms"
        }
        """;
    return "group \"%s\" {\n%s\n%s\n}\n"
        .formatted(
            name, ofGroup, JobFiles.task("t", script.replace("FILE", file), SMALL + task + ofTask));
  }

  @Test
  void servicesAreWithdrawnThenTheWholeDelayPassesThenTheSignalComes() throws Exception {
    NODE.client().variables().put("nomad/jobs/delayed", Map.of("v", "1"));
    NODE.agent.submit(
        job(
            "delayed",
            delayed("of-task", "", service("of-task", ""))
                + delayed("of-group", service("of-group", ""), "")
                + delayed("none", "", "")));

    seeOrderAfter(
        () -> {
          for (JsonNode allocation : allocations("delayed")) {
            NODE.client().allocations().restart(allocation.get("ID").asString(), "t");
          }
        });
    seeOrderAfter(() -> NODE.client().variables().put("nomad/jobs/delayed", Map.of("v", "2")));
    seeOrderAfter(() -> NODE.agent.delete("/v1/job/delayed"));
  }

  private static void seeOrderAfter(Background cause) throws Exception {
    for (String name : List.of("of-task", "of-group", "none")) {
      patiently().until(() -> Files.deleteIfExists(NODE.sandbox.path(name + ".ready")));
    }
    patiently().until(() -> registry().names().containsAll(List.of("of-task", "of-group")));
    long began = nanos(Instant.now());

    cause.run();

    List<JsonNode> waiting =
        patiently()
            .until(
                () -> allocations("delayed"),
                all -> all.stream().allMatch(one -> startOfDelay(one) > began));
    assertThat(registry().names()).doesNotContain("of-task", "of-group");
    for (JsonNode allocation : waiting) {
      String name = allocation.get("TaskGroup").asString();
      Path signalled = NODE.sandbox.path(name + ".signalled");
      patiently().until(() -> Files.exists(signalled));
      assertThat(Long.parseLong(Files.readString(signalled).strip()) - startOfDelay(allocation))
          .isGreaterThanOrEqualTo(Duration.ofMillis(400).toNanos());
      Files.delete(signalled);
      Files.writeString(NODE.sandbox.path(name + ".gate"), "");
    }
  }

  private static long startOfDelay(JsonNode allocation) {
    List<JsonNode> delays = events(allocation, "Waiting for shutdown delay");
    return delays.isEmpty() ? 0 : delays.getLast().get("Time").asLong();
  }

  private static long nanos(Instant time) {
    return Duration.between(Instant.EPOCH, time).toNanos();
  }

  private static void awaitRuns(Path file) throws IOException {
    Files.deleteIfExists(file);
    patiently().until(() -> Files.exists(file));
  }

  /** H16. */
  @Test
  void scriptsGoOnThroughASwapAndACrashThatUnlistNothingAndAnUpdateAddsOne() throws Exception {
    Path first = NODE.sandbox.path("first");
    Path added = NODE.sandbox.path("added");
    Path ofGroup = NODE.sandbox.path("added-to-group");
    String group =
        "group \"g\" {\n%s\n"
            + JobFiles.task(
                "t", "exec sleep 600", SMALL + service("kept", script("touch " + first)))
            + JobFiles.task("u", "exec sleep 600", SMALL + "%s")
            + "}";
    NODE.agent.submit(job("kept", group.formatted("", "")));
    List<ServiceInstance> before =
        patiently().until(() -> registry().instances("kept"), found -> !found.isEmpty());

    NODE.swap("davit-hook-services");
    awaitRuns(first);
    NODE.crashAndRestart();
    awaitRuns(first);
    NODE.agent.submit(
        job(
            "kept",
            group.formatted(
                service("added-to-group", "task = \"u\"\n" + script("touch " + ofGroup)),
                service("added", script("touch " + added)))));

    patiently().until(() -> !registry().instances("added").isEmpty());
    patiently().until(() -> !registry().instances("added-to-group").isEmpty());
    awaitRuns(added);
    assertThat(ofGroup).exists();
    // With their indexes, which any write would have moved.
    assertThat(registry().instances("kept")).isEqualTo(before);
    assertThat(allocations("kept"))
        .singleElement()
        .matches(it -> it.findValues("Restarts").stream().allMatch(count -> count.asInt() == 0));
    seeThatBothCommandLinesShow(before.getFirst());
    try (EventStream events = NODE.client().events(0, "Service:added")) {
      NODE.agent.delete("/v1/job/kept");
      Event event = events.next().orElseThrow();
      assertThat(event.type()).isEqualTo("ServiceDeregistration");
      assertThat(event.payload().get("Service").get("JobID").asText()).isEqualTo("kept");
    }
    patiently().until(() -> NODE.agent.get("/v1/job/kept/services").isEmpty());
  }

  private static void seeThatBothCommandLinesShow(ServiceInstance instance) throws Exception {
    String allocation = instance.allocationId();
    assertThat(NODE.nomad("service", "info", "-verbose", "kept").exitsWith(0).stdout())
        .contains(instance.id());
    assertThat(
            NODE.nomad("service", "info", "-filter", "JobID != kept", "kept").exitsWith(0).stdout())
        .doesNotContain("kept");
    assertThat(NODE.agent.get("/v1/service/kept?filter=JobID==kept")).hasSize(1);
    assertThat(NODE.nomad("alloc", "checks", allocation).exitsWith(0).stdout()).contains("success");
    assertThat(davit("service", "list").exitsWith(0).stdout()).contains("kept", "added");
    assertThat(davit("service", "info", "-verbose", "kept").exitsWith(0).stdout())
        .contains(instance.id(), "healthy");
    assertThat(davit("alloc", "checks", allocation).exitsWith(0).stdout()).contains("success");
    davit("service", "delete", "kept", instance.id()).exitsWith(0);
    assertThat(registry().allInstances("kept")).isEmpty();
  }

  @Test
  void whatGoesWrongIsExplained() throws Exception {
    String sleeper = JobFiles.task("t", "exec sleep 600", SMALL);
    String hangs = script("echo stuck && exec sleep 601").replace("20s", "1s");
    NODE.agent.submit(
        job(
            "wrong",
            """
            group "hangs" {
              restart { delay = "10m" }
              %s
              %s
            }
            group "misnamed" {
              meta { part = "a_b" }
              reschedule {
                attempts  = 0
                unlimited = false
              }
              %s
              %s
            }
            group "consul" {
              %s
              %s
            }
            """
                .formatted(
                    service("hangs", "task = \"t\"\ncheck_restart { limit = 1 }\n" + hangs),
                    sleeper,
                    service("x-${NOMAD_META_part}", ""),
                    sleeper,
                    service("consul", "provider = \"consul\""),
                    sleeper)));

    patiently()
        .untilAsserted(
            () ->
                assertThat(NODE.agent.get("/v1/why/wrong").toString())
                    .contains(
                        "It starts again in",
                        "is critical: the script was killed at its timeout stuck",
                        "service name \\\"x-a_b\\\"",
                        "default_service_provider"));
    patiently()
        .until(
            () ->
                NODE.sandbox.processes().stream()
                    .noneMatch(one -> one.info().commandLine().orElse("").endsWith("sleep 601")));
    NODE.agent.delete("/v1/job/wrong");
  }

  @Test
  void davitRunUsesTheBuiltInRegistry() throws Exception {
    Sandbox sandbox = NODE.sandbox;
    String template =
        """
        template {
          data        = "{{ range nomadService \\"own\\" }}found {{ .Address }}:{{ .Port }}{{ end }}"
          destination = "local/found"
        }
        """;
    sandbox.write(
        "run.nomad.hcl",
        JobFiles.job(
            "batch",
            service("own", "address = \"db.example\"\nport = 5432"),
            JobFiles.task("t", "cat local/found", template)));

    assertThat(sandbox.davit("run", "run.nomad.hcl").exitsWith(0).stdout())
        .contains("found db.example:5432");
  }
}
