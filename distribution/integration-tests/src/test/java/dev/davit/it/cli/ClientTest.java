package dev.davit.it.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.davit.client.Allocation;
import dev.davit.client.Constraint;
import dev.davit.client.DavitClient;
import dev.davit.client.DavitException;
import dev.davit.client.Diff;
import dev.davit.client.EventStream;
import dev.davit.client.Group;
import dev.davit.client.Job;
import dev.davit.client.Jobs;
import dev.davit.client.ReadOptions;
import dev.davit.client.Receipt;
import dev.davit.client.Task;
import dev.davit.client.Token;
import dev.davit.it.process.SharedAgent;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The Java client against a real agent. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ClientTest {
  @RegisterExtension static final SharedAgent AGENT = new SharedAgent();

  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private static Task.Builder shell(String script) {
    return Task.builder("t", "raw_exec").command("/bin/sh", "-c", script).cpuMhz(20).memoryMb(16);
  }

  @Test
  void buildersSayWhatJobFileSays() throws Exception {
    Task task =
        shell("true")
            .env("A", "1")
            .meta("c", "3")
            .memoryMaxMb(32)
            .logs(2, 5)
            .killTimeout(Duration.ofSeconds(7))
            .constraint(Constraint.of("${attr.kernel.name}", "=", "linux"))
            .build();
    Group group =
        Group.builder("g")
            .count(0)
            .meta("b", "2")
            .constraint(Constraint.distinctHosts())
            .diskMb(50)
            .stickyDisk(true)
            .port("http")
            .port("admin", 9999)
            .restarts(1)
            .reschedules(0)
            .task(task)
            .build();
    Job built =
        Job.builder("same")
            .name("Same")
            .type("batch")
            .priority(60)
            .datacenters("dc*")
            .nodePool("default")
            .meta("a", "1")
            .parameterized(List.of("x"), List.of("y"))
            .group(group)
            .build();
    String file =
        """
        job "same" {
          name        = "Same"
          type        = "batch"
          priority    = 60
          datacenters = ["dc*"]
          meta { a = "1" }
          parameterized {
            meta_required = ["x"]
            meta_optional = ["y"]
          }
          group "g" {
            count = 0
            meta { b = "2" }
            constraint { distinct_hosts = true }
            ephemeral_disk {
              size   = 50
              sticky = true
            }
            network {
              port "http" {}
              port "admin" { static = 9999 }
            }
            restart { attempts = 1 }
            reschedule { attempts = 0 }
            task "t" {
              driver       = "raw_exec"
              kill_timeout = "7s"
              config {
                command = "/bin/sh"
                args    = ["-c", "true"]
              }
              env { A = "1" }
              meta { c = "3" }
              constraint {
                attribute = "${attr.kernel.name}"
                value     = "linux"
              }
              resources {
                cpu        = 20
                memory     = 16
                memory_max = 32
              }
              logs {
                max_files     = 2
                max_file_size = 5
              }
            }
          }
        }
        """;
    Jobs jobs = AGENT.client().jobs();
    assertThat(jobs.validate(built).errors()).isEmpty();
    jobs.register(built);
    Diff diff = jobs.plan(jobs.parse(file)).diff();
    assertThat(diff.type()).as(diff.json().toPrettyString()).isEqualTo("None");
    assertThat(jobs.get("same").groups().getFirst().tasks().getFirst().memoryMb()).isEqualTo(16);
  }

  @Test
  void runsJobWithAnAwkwardIdAndSeesItsEvents() throws Exception {
    DavitClient davit = AGENT.client();
    String id = "é?#%+/summary";
    Group group =
        Group.builder("g")
            .port("http")
            .task(shell("echo $NOMAD_META_who $NOMAD_PORT_http").build())
            .build();
    try (EventStream events = davit.events(0, "Allocation")) {
      Receipt receipt =
          davit
              .jobs()
              .register(Job.builder(id).type("batch").meta("who", "world").group(group).build());
      String allocationId = davit.evaluations().allocations(receipt.evaluationId()).getFirst().id();
      Allocation ended =
          davit
              .allocations()
              .watch(allocationId)
              .until(Allocation::hasEnded, PATIENCE)
              .orElseThrow();

      assertThat(ended.status()).isEqualTo("complete");
      assertThat(ended.tasks().get("t").finishTime()).isPresent();
      assertThat(davit.allocations().stdout(allocationId, "t", new ReadOptions()))
          .hasContent("world " + ended.ports().getFirst().number());
      assertThat(davit.jobs().get(id).id()).isEqualTo(id);
      assertThat(davit.jobs().summary(id).groups().get("g").complete()).isEqualTo(1);
      assertThat(
              Stream.generate(() -> events.next().orElseThrow().key())
                  .anyMatch(allocationId::equals))
          .isTrue();
    }
  }

  @Test
  void refusalsCarryTheirStatus() throws Exception {
    DavitClient davit = AGENT.client();
    Token token = davit.tokens().create(Token.builder("read").name("viewer").build());
    DavitClient reader =
        DavitClient.builder().address(davit.address().toString()).token(token.secret()).build();
    assertThat(reader.tokens().self().name()).isEqualTo("viewer");
    assertThat(status(() -> reader.jobs().get("none"))).isEqualTo(404);
    assertThat(status(reader::collectGarbage)).isEqualTo(403);
    assertThat(status(() -> davit.jobs().register(Job.builder("empty").build()))).isEqualTo(400);
    assertThat(status(() -> davit.put("jobs").body(new byte[6 << 20], "application/json").send()))
        .isEqualTo(413);
  }

  private static int status(Runnable call) {
    DavitException refusal = assertThrows(DavitException.class, call::run);
    assertThat(refusal.status()).as(refusal.getMessage()).isPositive();
    return refusal.status();
  }
}
