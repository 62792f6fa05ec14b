package dev.davit.it.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static com.microsoft.playwright.options.AriaRole.ALERT;
import static com.microsoft.playwright.options.AriaRole.BUTTON;
import static com.microsoft.playwright.options.AriaRole.LINK;
import static dev.davit.it.console.Chromium.photograph;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import dev.davit.it.bundles.TestBundle;
import dev.davit.it.process.AgentProcess;
import dev.davit.it.process.Command;
import dev.davit.it.process.Sandbox;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The web console of a real agent, in a real browser. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ConsoleTest {
  private static final String MARKUP = "<img src=x onerror=alert(1)><b id=planted>";
  private static final String JOB =
      """
      job "%s" {
        meta { note = "%s" }
        update {
          canary           = 1
          min_healthy_time = "1ms"
        }
        group "web" {
          task "server" {
            driver = "raw_exec"
            config {
              command = "/bin/sh"
              args    = ["-c", "%s; exec sleep 600"]
            }
            %s
          }
        }
      }
      """;

  private final Sandbox sandbox = new Sandbox();
  private Chromium chromium;
  private AgentProcess agent;
  private String origin;
  private Page page;

  @BeforeAll
  void start() throws Exception {
    sandbox.beforeEach(null);
    chromium = new Chromium();
    agent = AgentProcess.start(sandbox, AgentProcess.RAW_EXEC + "name = \"node-1\"");
    origin = "http://127.0.0.1:" + agent.port();
  }

  @BeforeEach
  void open() {
    page = chromium.open(origin);
  }

  @AfterEach
  void leaveNothing() throws Exception {
    page.context().close();
    for (JsonNode job : agent.get("/v1/jobs")) {
      agent.delete("/v1/job/" + segment(job.get("ID").asString()) + "?purge=true");
    }
    Command.patiently()
        .untilAsserted(() -> assertThat(agent.dataDir().resolve("alloc")).isEmptyDirectory());
    List<String> faults = List.copyOf(chromium.faults);
    chromium.faults.clear();
    assertThat(faults).isEmpty();
  }

  @AfterAll
  void stop() throws Exception {
    try (Chromium _ = chromium) {
      sandbox.afterEach(null);
    }
  }

  private static String segment(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  private Locator button(String name) {
    return page.getByRole(BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
  }

  private void follow(String name) {
    page.getByRole(LINK, new Page.GetByRoleOptions().setName(name).setExact(true)).first().click();
  }

  private void confirm() {
    page.locator("dialog .primary").click();
  }

  private void sees(String text) {
    assertThat(page.locator("body")).containsText(text);
  }

  private void signIn(String address, String token) {
    page.navigate(address);
    page.evaluate(
        """
        () => {
          const { setItem } = Storage.prototype;
          window.stored = [];
          Storage.prototype.setItem = function (key, value) {
            stored.push(value);
            setItem.call(this, key, value);
          };
        }
        """);
    page.getByLabel("Token").fill(token);
    page.keyboard().press("Enter");
    assertThat(button("Sign out")).isVisible();
    assertThat((String) page.evaluate("stored.join()")).isNotEmpty().doesNotContain(token);
  }

  /** Gives the address of its allocation's page. */
  private String run(String id, String script, String inTask) throws Exception {
    agent.submit(JOB.formatted(id, MARKUP, script, inTask));
    return "/ui/allocations/" + agent.awaitAllocation(segment(id), "running").get("ID").asString();
  }

  private void drop(String name, byte[] content) {
    page.evaluate(
        """
        ([name, content]) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([Uint8Array.from(atob(content), (c) => c.charCodeAt(0))], name));
          document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }
        """,
        List.of(name, Base64.getEncoder().encodeToString(content)));
  }

  @Test
  void anOperatorSignsInRunsAJobSwapsItsDriverAndStopsIt() throws Exception {
    ProcessBuilder ui = sandbox.davitCommand("ui");
    ui.environment().put("DAVIT_DATA_DIR", agent.dataDir().toString());
    String link = sandbox.start(ui).exitsWith(0).stdout().strip();
    page.navigate(link);
    sees("There are no jobs yet");
    assertThat(page).hasURL(origin + "/ui/");
    photograph(page, "empty");

    String template =
        """
        template {
                data        = "{{ with nomadVar \\"nomad/jobs/shop\\" }}{{ .word }}{{ end }}"
                destination = "local/word"
              }\
        """;
    String job = JOB.formatted("shop", "first", "cat local/word; echo; echo second line", template);
    follow("Run a job");
    page.getByLabel("Job file").fill(job.replace("command =", "comand  ="));
    button("Plan").click();
    assertThat(page.locator(".gutter .error").last()).hasText("11");
    assertThat(page.getByRole(ALERT)).containsText("comand");
    photograph(page, "mistake");
    drop("shop.nomad.hcl", job.replace("\n", "\r\n").getBytes(UTF_8));
    assertThat(page.getByLabel("Job file")).hasValue(job);
    button("Plan").click();
    sees("1 to place");
    photograph(page, "plan");
    button("Run").click();

    page.locator("td a.id").click();
    assertThat(page.locator(".blocking")).containsText("template prestart");
    assertThat(page.locator(".why")).containsText("nomad/jobs/shop");
    photograph(page, "waiting");
    agent.put("/v1/var/nomad/jobs/shop", Map.of("Items", Map.of("word", "hello")));
    assertThat(page.locator(".heading .badge").first()).hasText("running");
    assertThat(page.locator(".timeline")).containsText("raw_exec launch");
    assertThat(page.locator(".timeline")).containsText("stats poststart");
    assertThat(page.locator(".plot").last()).containsText("of 300 MiB");
    button("Restart").click();
    confirm();
    assertThat(page.locator(".timeline summary")).containsText(new String[] {"Start 2", "Start 1"});
    assertThat(page.locator(".timeline").first()).containsText("raw_exec launch");
    photograph(page, "allocation");
    follow("Logs");
    assertThat(page.locator(".log")).hasText("hello second line hello second line");
    photograph(page, "logs");

    follow("Bundles");
    Locator driver = page.locator("tr", new Page.LocatorOptions().setHasText(TestBundle.EXEC));
    assertThat(driver).containsText("1 task");
    drop("exec.jar", TestBundle.exec("9.9.9").bytes());
    confirm();
    assertThat(driver).containsText("9.9.9");
    TestBundle.plainJar().writeTo(agent.dataDir().resolve("deploy/plain.jar"));
    sees("Files that do not run");
    photograph(page, "bundles");
    button("Roll back").click();
    confirm();
    assertThat(driver).not().containsText("9.9.9");
    assertThat(agent.awaitAllocation("shop", "running").at("/TaskStates/server/Restarts").asInt())
        .isOne();

    follow("Jobs");
    follow("shop");
    button("Stop").click();
    page.keyboard().press("Escape");
    button("Stop").click();
    assertThat(agent.get("/v1/job/shop").get("Stop").asBoolean()).isFalse();
    confirm();
    assertThat(page.locator(".heading .badge").first()).hasText("stopped");

    button("Sign out").click();
    assertThat(page.getByLabel("Token")).isVisible();
    page.navigate(link);
    assertThat(page.getByRole(ALERT)).containsText("has been used");
    photograph(page, "sign-in");
  }

  @Test
  void aCanaryIsPromotedAndAVersionReverted() throws Exception {
    String service =
        "service {\n name = \"shop\"\n provider = \"nomad\"\n tags = [\"blue\"]\n check {\n type = \"script\"\n command = \"true\"\n interval = \"1s\"\n timeout = \"5s\"\n }\n }";
    run("shop", "echo one", service);
    signIn("/ui/jobs/shop", agent.token());
    sees("Every allocation is healthy");
    agent.submit(JOB.formatted("shop", "second", "echo two", service));
    sees("Deployment of version 1");
    sees("1 of 1 healthy");
    photograph(page, "job");
    button("Promote").click();
    confirm();
    sees("1 of 1, promoted");

    follow("Versions");
    assertThat(page.locator(".diff ins")).containsText(new String[] {"second", "echo two"});
    photograph(page, "versions");
    button("Revert to this").click();
    confirm();
    sees("Version 2 current");

    follow("Jobs");
    sees("running");
    photograph(page, "jobs");
    follow("Services");
    follow("shop");
    assertThat(page.locator("section")).containsText("success");
    photograph(page, "service");
    follow("Volumes");
    sees("A host_volume block");
    photograph(page, "volumes");
    // Where "nomad ui" looks for the nodes.
    page.navigate("/ui/clients");
    sees("MHz of");
    photograph(page, "nodes");
    follow("node-1");
    button("Mark ineligible").click();
    assertThat(page.locator(".heading .badge").first()).hasText("ineligible");
    photograph(page, "node");
    button("Mark eligible").click();
    assertThat(page.locator(".heading .badge").first()).hasText("ready");
  }

  @Test
  void markupStaysTextAndAReaderChangesNothing() throws Exception {
    String id = "<i>a/b?#%";
    String allocation = run(id, "echo '%1$s' | tee 'local/%1$s'".formatted(MARKUP), "");
    signIn(allocation + "/logs", agent.token());
    assertThat(page.locator(".log")).hasText(MARKUP);
    follow("Files");
    follow("server/");
    photograph(page, "files");
    follow("local/");
    follow(MARKUP);
    assertThat(page.locator(".log")).hasText(MARKUP);
    assertThat(page.locator("#planted")).hasCount(0);

    button("Sign out").click();
    JsonNode reader = agent.put("/v1/acl/token", Map.of("Role", "read"));
    assertThat(page.getByLabel("Token")).isVisible();
    signIn(page.url(), reader.get("SecretID").asString());
    sees("Reading a file needs the role submit");
    follow(id);
    page.reload();
    assertThat(page.locator("h1")).hasText(id);
    sees(MARKUP);
    assertThat(page.locator("#planted, h1 i")).hasCount(0);
    assertThat(button("Stop")).isDisabled();

    agent.delete("/v1/acl/token/" + reader.get("AccessorID").asString());
    sees("Your session has ended");
  }

  @Test
  void logsFilesAndListsAreShownUpToTheirLimits() throws Exception {
    String script =
        "cd local; yes | head -c 524288 >full; { cat full; printf x; } >over; mkdir 50 51;"
            + " (cd 50; touch $(seq 50)); (cd 51; touch $(seq 51));"
            + " seq -f 'line %g.' 2000; until [ -e go ]; do sleep 0.05; done; echo last";
    String allocation = run("wordy", script, "");
    signIn(allocation + "/logs", agent.token());
    assertThat(page.locator(".log")).containsText("line 2000.");
    assertThat(page.locator(".log")).containsText("line 1.");
    String id = allocation.substring(allocation.lastIndexOf('/') + 1);
    Files.createFile(agent.dataDir().resolve("alloc", id, "server/local/go"));
    assertThat(page.locator(".log")).containsText("last");
    assertThat(page.locator(".log")).containsText("line 2.");
    assertThat(page.locator(".log")).not().containsText("line 1.");

    follow("Files");
    follow("server/");
    follow("local/");
    for (String entry : List.of("full", "over", "50/", "51/")) {
      follow(entry);
      if (entry.endsWith("/")) {
        assertThat(page.locator("tbody tr")).hasCount(50);
        assertThat(page.locator(".pager")).hasCount(entry.equals("51/") ? 1 : 0);
      } else {
        assertThat(page.getByLabel("File", new Page.GetByLabelOptions().setExact(true)))
            .isVisible();
        assertThat(page.locator(".log").textContent().length()).isEqualTo(512 << 10);
        assertThat(page.getByText("The first 512")).hasCount(entry.equals("over") ? 1 : 0);
      }
      page.goBack();
    }
  }

  @Test
  void aPageCatchesUpAfterABreakAndMarksTheCallThatFailed() throws Exception {
    JsonNode offer = agent.put("/v1/acl/token/onetime", Map.of()).get("OneTimeToken");
    page.route("**/v1/event/stream?*", Route::abort);
    // As "nomad ui -authenticate" writes it.
    page.navigate("/ui/jobs/typo?namespace=default&ott=" + offer.get("OneTimeSecretID").asString());
    assertThat(page).hasURL(origin + "/ui/jobs/typo?namespace=default");
    assertThat(page.locator("h1")).hasText("Not found");
    sees("The agent does not answer");

    follow("Search the jobs");
    sees("There are no jobs yet");
    agent.submit(JOB.formatted("typo", "", "", "").replace("/bin/sh", "/bin/hs"));
    page.unrouteAll();
    follow("typo");
    assertThat(page.locator(".offline")).hasCount(0);
    page.locator("td a.id").first().click();
    assertThat(page.locator(".timeline tr.failure")).hasCount(1);
    assertThat(page.locator(".timeline tr.failure")).containsText("raw_exec launch");
    photograph(page, "failed");
  }

  @Test
  void aHugeLogAndALongListShowOnlyAPart() throws Exception {
    String script =
        "echo needle one; yes %s | head -n 1000000; echo Needle two".formatted("x".repeat(99));
    String allocation = run("big", script, "logs {\n max_files = 2\n max_file_size = 60\n }");
    signIn(allocation + "/logs", agent.token());
    assertThat(page.locator(".log")).containsText("Needle two");
    assertThat(page.locator(".log").textContent().lines().count()).isLessThanOrEqualTo(2001);
    page.getByLabel("Search the log").fill("needle");
    page.keyboard().press("Enter");
    assertThat(page.locator(".log")).hasText("needle one Needle two");

    // Real ones would be 5,000 processes.
    ObjectNode real = (ObjectNode) agent.get("/v1/allocations?task_states=false").get(0);
    String many =
        JsonMapper.shared()
            .writeValueAsString(
                IntStream.range(0, 5000)
                    .mapToObj(index -> real.deepCopy().put("Name", "big.web[" + index + "]"))
                    .toList());
    page.route(
        "**/v1/allocations?*", call -> call.fulfill(new Route.FulfillOptions().setBody(many)));
    follow("Allocations");
    button("Next").click();
    sees("51–100 of 5,000");
    assertThat(page.locator("tbody tr")).hasCount(50);
    photograph(page, "allocations");
    page.getByLabel("Filter").pressSequentially("[4999]");
    assertThat(page.locator("tbody tr")).hasCount(1);
  }
}
