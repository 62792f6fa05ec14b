package dev.davit.jobspec;

import static dev.davit.jobspec.Reading.file;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.api.job.Constraint;
import dev.davit.api.job.Group;
import dev.davit.api.job.Job;
import dev.davit.api.job.Port;
import dev.davit.api.job.Task;
import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.Inputs;
import dev.davit.hcl.Source;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DefaultsTest {
  private static final Reading SHOP = Reading.of(Reading.resource("shop.nomad.hcl"));

  @Test
  void aBareJobIsAServiceThatRunsAnywhere() {
    Reading bare = Reading.of(file("", "", ""));
    assertThat(bare.warnings()).isEmpty();
    assertThat(bare.job())
        .extracting(Job::name, Job::type, Job::priority, Job::datacenters, Job::nodePool)
        .containsExactly("j", "service", 50, List.of("*"), "default");
    assertThat(bare.group().count()).isEqualTo(1);
    assertThat(bare.group().diskMb()).isEqualTo(300);
    assertThat(ReschedulePolicy.of(bare.group()).isUnlimited()).isTrue();
    assertThat(bare.task().restart().attempts()).isEqualTo(2);
    assertThat(bare.task().resources().cpuMhz()).isEqualTo(100);
    assertThat(bare.task().resources().memoryMb()).isEqualTo(300);
    assertThat(bare.task().killTimeout()).hasSeconds(5);
  }

  @Test
  void aBatchJobGivesUpSooner() {
    Reading batch = Reading.of(file("type = \"batch\"", "", ""));
    assertThat(ReschedulePolicy.of(batch.group()).attempts()).isEqualTo(1);
    assertThat(ReschedulePolicy.of(batch.group()).delayFunction()).isEqualTo("constant");
    assertThat(batch.task().restart().attempts()).isEqualTo(3);
    assertThat(batch.task().restart().interval()).hasDays(1);
  }

  @Test
  void zeroIsNotMistakenForAbsent() {
    Reading zeros = Reading.of(file("", "count = 0", "kill_timeout = 0;restart { attempts = 0 }"));
    assertThat(zeros.group().count()).isZero();
    assertThat(zeros.task().killTimeout()).isZero();
    assertThat(zeros.task().restart().attempts()).isZero();
  }

  @Test
  void policiesAreInheritedAttributeByAttribute() {
    assertThat(SHOP.group().data().block("update").number("max_parallel")).isEqualTo(2);
    assertThat(SHOP.group().data().block("update").number("canary")).isEqualTo(1);
    assertThat(SHOP.group().data().block("update").duration("stagger"))
        .isEqualTo(Duration.ofSeconds(90));
    assertThat(SHOP.task().restart().attempts()).isEqualTo(4);
    assertThat(SHOP.task().restart().failsWhenExhausted()).isFalse();
  }

  @Test
  void aTaskTakesTheNearestVaultBlock() {
    assertThat(SHOP.task().data().block("vault").text("role")).isEqualTo("shop");
    Task task =
        Reading.of(file("vault { role = \"far\" }", "vault { role = \"near\" }", "")).task();
    assertThat(task.data().block("vault").text("role")).isEqualTo("near");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          name = "a"          | nomad
          provider = "consul" | consul
          port = 1;check {;type = "grpc";interval = "1s";timeout = "1s";} | consul
          """)
  void anAgentsProviderIsForGroupsThatNeedNoConsul(String service, String expected) {
    Source source = Source.of("job.hcl", file("", "service {;" + service + ";}", "service {}"));
    Diagnostics diagnostics = new Diagnostics();

    Reading reading =
        new Reading(
            Jobs.check(source, Inputs.NONE, Reading.FULL, "nomad", diagnostics), diagnostics);

    assertThat(reading.task().data().blocks("service").getFirst().text("provider"))
        .isEqualTo(expected);
  }

  @Test
  void aServicesNameCanHoldThoseOfItsOwners() {
    Task task = Reading.of(file("", "", "service { name = \"$${BASE}-$${TASK}\" }")).task();
    assertThat(task.data().blocks("service").getFirst().text("name")).isEqualTo("j-g-t-t");
  }

  @Test
  void someDefaultsFollowOtherFields() {
    var service = SHOP.group().data().blocks("service").getFirst();
    assertThat(service.text("name")).isEqualTo("shop-front");
    assertThat(service.blocks("check").getFirst().block("check_restart").number("limit"))
        .isEqualTo(3);
    assertThat(SHOP.task().data().blocks("artifact").getFirst().text("destination"))
        .isEqualTo("local/shop.jar");
    assertThat(SHOP.task().resources().cpuMhz()).isZero();
    assertThat(Reading.of(file("", "scaling {;min = 3;max = 5;}", "")).group().count())
        .isEqualTo(3);
  }

  @Test
  void quotedNumbersAndUnquotedTextsAreConverted() {
    assertThat(SHOP.job().priority()).isEqualTo(70);
    assertThat(SHOP.task().isLeader()).isTrue();
    assertThat(SHOP.task().env()).isEqualTo(Map.of("PORT", "${NOMAD_PORT_http}", "DEBUG", "false"));
    assertThat(Reading.of(file("", "", "kill_signal = \"term\"")).task().killSignal())
        .isEqualTo("SIGTERM");
  }

  @Test
  void aMapInADriversConfigIsABlock() {
    assertThat(SHOP.task().config().toMap())
        .containsEntry("labels", List.of(Map.of("tier", "front")))
        .containsEntry("mount", List.of(Map.of("target", "/data")))
        .containsEntry("ratio", 0.5);
  }

  @Test
  void aTaskOutsideAGroupGetsOne() {
    Job job = Reading.of(file("task \"lone\" { driver = \"plain\" }", "", "")).job();
    assertThat(job.groups()).extracting(Group::name).containsExactly("lone", "g");
  }

  @Test
  void aConstraintsShorthandBecomesItsOperator() {
    assertThat(SHOP.job().constraints().getFirst())
        .extracting(Constraint::operator, Constraint::value)
        .containsExactly("version", ">= 5.4");
    assertThat(
            Reading.of(file("constraint { distinct_hosts = \"0\" }", "", "")).job().constraints())
        .singleElement()
        .extracting(Constraint::operator, Constraint::value)
        .containsExactly("distinct_hosts", "false");
  }

  @Test
  void reservedPortsAreStaticPorts() {
    Group group =
        Reading.of(file("", "network {;reserved_ports \"a\" { static = 81 };}", "")).group();
    assertThat(group.networks().getFirst().ports())
        .extracting(Port::staticPort)
        .containsExactly(81);
  }
}
