package dev.davit.it.process;

import static dev.davit.it.process.AgentProcess.RAW_EXEC;
import static dev.davit.it.process.AgentProcess.freePort;
import static dev.davit.it.process.JobFiles.batch;
import static dev.davit.it.process.JobFiles.job;
import static dev.davit.it.process.JobFiles.task;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class AgentTest {
  @RegisterExtension final Sandbox sandbox = new Sandbox();

  @Test
  void theApiWantsTheTokenThatOnlyTheOwnerCanRead() throws Exception {
    AgentProcess agent = AgentProcess.start(sandbox, "");

    assertThat(agent.call("GET", "/v1/jobs", "", "").statusCode()).isEqualTo(403);
    assertThat(agent.call("GET", "/v1/jobs", "", "guess").statusCode()).isEqualTo(403);
    assertThat(agent.call("GET", "/v1/jobs", "", agent.token()).statusCode()).isEqualTo(200);
    assertThat(Files.getPosixFilePermissions(agent.dataDir().resolve("admin.token")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    assertThat(agent.command().stderr()).doesNotContain(agent.token());
  }

  @Test
  void heavyClientsAreNotLoadedUntilAJobNeedsThem() throws Exception {
    Path loaded = sandbox.path("classes.log");
    AgentProcess agent =
        AgentProcess.start(sandbox, RAW_EXEC, "env", "DAVIT_JAVA_OPTS=-Xlog:class+load:" + loaded);
    agent.submit(job("batch", "", task("t", "true", "")));
    agent.awaitAllocation("test", "complete");

    assertThat(Files.readAllLines(loaded))
        .anyMatch(line -> line.contains(" dev.davit.driver.ecs."))
        .filteredOn(
            line ->
                Stream.of(
                        "software.amazon",
                        "io.grpc",
                        "io.netty",
                        "com.google.protobuf",
                        "dev.davit.store.etcd",
                        "dev.davit.wire")
                    .anyMatch(library -> line.contains(" " + library + ".")))
        .isEmpty();
  }

  @Test
  void tokensCanBeTurnedOff() throws Exception {
    AgentProcess agent = AgentProcess.start(sandbox, "acl { enabled = false }");

    assertThat(agent.call("GET", "/v1/jobs", "", "").statusCode()).isEqualTo(200);
  }

  @Test
  void metricsAndAJsonLogFollowATask() throws Exception {
    AgentProcess agent =
        AgentProcess.start(sandbox, RAW_EXEC + "log_json = true\nenable_debug = true");
    String flaky = "[ -e once ] && exec sleep 600; touch once; exit 1";
    agent.submit(job("service", "", task("t", flaky, "restart { delay = \"1ms\" }")));
    String id = agent.awaitAllocation("test", "running").get("ID").asString();
    String labels =
        "{namespace=\"default\",job_id=\"test\",task_group=\"g\",alloc_id=\"%s\",task=\"t\"}"
            .formatted(id);
    Callable<String> scrape =
        () -> agent.call("GET", "/v1/metrics?format=prometheus", "", agent.token()).body();

    Command.patiently()
        .untilAsserted(
            () ->
                assertThat(scrape.call())
                    .contains(
                        "davit_task_restarts_total" + labels + " 1\n",
                        "davit_task_memory_rss_bytes" + labels,
                        "davit_node_task_starts_total 2\n",
                        "davit_driver_call_duration_seconds_count{driver=\"raw_exec\",phase=\"launch\"} 2\n",
                        "davit_hook_call_errors_total{hook=\"logs\",phase=\"prestart\"} 0\n",
                        "davit_bundle_swap_errors_total 0\n",
                        "davit_store_revision",
                        "davit_scheduler_leader 1\n",
                        "davit_scrape_failed_sources 0\n"));
    agent.delete("/v1/job/test");
    Command.patiently()
        .untilAsserted(
            () ->
                assertThat(scrape.call())
                    .contains("davit_node_task_restarts_total 1\n")
                    .doesNotContain(id));

    agent.command().signal("TERM").exitsWith(0);
    List<JsonNode> log =
        agent.command().stderr().lines().map(JsonMapper.shared()::readTree).toList();
    assertThat(log.getFirst().get("@message").asString()).contains("enable_debug");
    assertThat(log)
        .filteredOn(line -> line.get("@message").asString().contains("Restarting"))
        .singleElement()
        .asString()
        .contains("\"job_id\":\"test\",\"alloc_id\":\"" + id + "\",\"task\":\"t\"");
  }

  @Test
  void rawExecIsOffUntilTheConfigurationEnablesIt() throws Exception {
    AgentProcess agent = AgentProcess.start(sandbox, "");
    String evaluation = agent.submit(batch("true")).path("EvalID").asString();

    assertThat(agent.get("/v1/job/test/allocations")).isEmpty();
    assertThat(agent.get("/v1/evaluation/" + evaluation).toString())
        .contains("raw_exec", "enabled = true");

    agent.command().signal("TERM").exitsWith(0);
    AgentProcess.start(sandbox, RAW_EXEC).awaitAllocation("test", "complete");
  }

  @Test
  void stoppingTheAgentLeavesItsTasksRunning() throws Exception {
    Path pid = sandbox.path("pid");
    AgentProcess agent = AgentProcess.start(sandbox, RAW_EXEC);
    agent.submit(job("service", "", task("t", "echo $$ >>" + pid + "; exec sleep 600", "")));
    agent.awaitAllocation("test", "running");
    Command.patiently().until(() -> Files.exists(pid) && Files.size(pid) > 0);

    agent.command().signal("HUP").awaitStderr("Reloaded the").signal("TERM").exitsWith(0);

    assertThat(ProcessHandle.of(Long.parseLong(Files.readString(pid).strip()))).isPresent();
    assertThat(agent.command().stdout()).isEmpty();
    assertThat(agent.command().stderr()).doesNotContain("[ERROR]", "WARNING");
  }

  @Test
  void twoAgentsCannotShareADataFolder() throws Exception {
    AgentProcess first = AgentProcess.start(sandbox, "");

    Command second = AgentProcess.launch(sandbox, freePort(), "").exitsWith(1);

    assertThat(second.stderr())
        .hasLineCount(1)
        .contains("another agent (process " + first.command().pid() + ")");
    assertThat(first.get("/v1/nodes")).hasSize(1);
  }

  @Test
  void aPortInUseEndsTheAgentWithOneLine() throws Exception {
    try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.ofLiteral("127.0.0.1"))) {
      Command agent = AgentProcess.launch(sandbox, taken.getLocalPort(), "log_level = \"warn\"");

      assertThat(agent.exitsWith(1).stderr()).hasLineCount(1).contains(":" + taken.getLocalPort());
    }
  }

  @Test
  void aDamagedStoreEndsTheAgentWithOneLineAndIsKept() throws Exception {
    AgentProcess.start(sandbox, "").command().signal("INT").exitsWith(0);
    Path store =
        Files.writeString(sandbox.dataDir().resolve("store.db"), "not a database ".repeat(100));

    Command agent = AgentProcess.launch(sandbox, freePort(), "").exitsWith(1);

    assertThat(agent.stderr()).hasLineCount(1).contains("could not start", store.toString());
    assertThat(store).content().startsWith("not a database");
  }

  @Test
  void aWrongConfigurationStartsNothing() throws Exception {
    Command agent =
        AgentProcess.launch(sandbox, freePort(), "tls { http = true }\nlog_levl = \"info\"");

    assertThat(agent.exitsWith(1).stderr())
        .contains("agent.hcl:1:7: error: tls.http = true needs", "agent.hcl:2:1", "\"log_level\"?");
    assertThat(sandbox.dataDir()).doesNotExist();
  }

  @Test
  void aFolderOfFilesAndTheVariableForTheDataFolderAreHonoured() throws Exception {
    int port = freePort();
    sandbox.write(
        "conf.d/10-base.hcl",
        "name = \"first\"\ndatacenter = \"ams\"\nports { http = " + port + " }");
    sandbox.write("conf.d/20-name.hcl", "name = \"second\"");
    sandbox.write("conf.d/notes.txt", "not read");
    ProcessBuilder command = sandbox.davitCommand("agent", "-config", "conf.d");
    command.environment().put("DAVIT_DATA_DIR", sandbox.dataDir().toString());

    AgentProcess agent =
        new AgentProcess(
            sandbox.start(command).awaitStderr("has started"), port, sandbox.dataDir());

    Command.patiently()
        .ignoreExceptions()
        .untilAsserted(
            () ->
                assertThat(agent.get("/v1/nodes").toString())
                    .contains("\"Name\":\"second\"", "\"Datacenter\":\"ams\""));
  }

  @Test
  void aLostNodeIdEndsTheAgentAndNotItsTasks() throws Exception {
    AgentProcess agent = AgentProcess.start(sandbox, RAW_EXEC);
    agent.submit(job("service", "", task("t", "exec sleep 600", "")));
    agent.awaitAllocation("test", "running");
    agent.command().signal("TERM").exitsWith(0);
    Path id = sandbox.dataDir().resolve("node-id");
    Path aside = Files.move(id, sandbox.path("aside"));

    Command refused = AgentProcess.launch(sandbox, freePort(), RAW_EXEC).exitsWith(1);

    Files.move(aside, id);
    assertThat(refused.stderr()).hasLineCount(1).contains(id + " is missing");
    assertThat(sandbox.processes()).isNotEmpty();
  }

  @Test
  void nobodyElseCanPutCodeIntoTheDataFolder() throws Exception {
    Files.setAttribute(Files.createDirectory(sandbox.dataDir()), "unix:mode", 0777);
    assertThat(AgentProcess.launch(sandbox, freePort(), "").exitsWith(1).stderr())
        .hasLineCount(1)
        .contains("every user can write");

    Files.setAttribute(sandbox.dataDir(), "unix:mode", 0755);
    AgentProcess.start(sandbox, "");
    assertThat(Files.getPosixFilePermissions(sandbox.dataDir().resolve("felix")))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
  }
}
