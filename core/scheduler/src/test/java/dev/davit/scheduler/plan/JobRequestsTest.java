package dev.davit.scheduler.plan;

import static dev.davit.scheduler.Samples.data;
import static dev.davit.scheduler.Samples.group;
import static dev.davit.scheduler.Samples.job;
import static dev.davit.scheduler.Samples.key;
import static dev.davit.scheduler.Samples.service;
import static dev.davit.scheduler.Samples.task;
import static dev.davit.scheduler.Samples.update;
import static dev.davit.scheduler.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.davit.api.data.Data;
import dev.davit.api.job.Job;
import dev.davit.scheduler.Diff;
import dev.davit.scheduler.Forecast;
import dev.davit.scheduler.Forecast.Updates;
import dev.davit.scheduler.Samples;
import dev.davit.scheduler.Scheduler.Scaling;
import dev.davit.scheduler.Scheduler.Submission;
import dev.davit.store.AllocationStatus.Phase;
import dev.davit.store.JobKey;
import dev.davit.store.JobRecord;
import dev.davit.store.Namespace;
import dev.davit.store.NodePool;
import dev.davit.store.ScalingHistory;
import dev.davit.store.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JobRequestsTest {
  private static final Job WEB = service("web", group("g", 2, 10));

  private final World world = World.withOneNode();

  private void register(Job job, long checkIndex) {
    world.ask(
        planner ->
            planner
                .jobs()
                .register(job, Map.of(), new Submission(OptionalLong.of(checkIndex), false)));
  }

  private Forecast forecast(Job job) {
    return world.planner().jobs().forecast(job, Map.of());
  }

  private static Job withTask(String key, Object value) {
    return service(
        "web", group("g", 2, 10).with("task", List.of(task("t", "memory", 10).with(key, value))));
  }

  @Test
  void aCheckIndexLetsOnlyThePlannedChangeThrough() {
    assertThatThrownBy(() -> register(WEB, 5)).hasMessageContaining("does not exist");
    register(WEB, 0);
    long index = forecast(WEB).checkIndex();
    world.report(world.live("web").getFirst(), Phase.RUNNING);
    register(with(WEB, "priority", 1), index);
    assertThatThrownBy(() -> register(WEB, index))
        .hasMessageContaining("the job has the modify index");
    assertThat(world.head("web").version()).isEqualTo(1);
  }

  @Test
  void aJobKeepsItsKind() {
    world.register(WEB);
    assertThatThrownBy(() -> world.register(with(WEB, "type", Job.BATCH)))
        .hasMessage("a service job cannot become a batch job: purge it first");
  }

  @Test
  void aRevertIsANewVersion() {
    world.register(WEB);
    world.register(with(WEB, "priority", 1));
    assertThatThrownBy(() -> world.planner().jobs().revert(key("web"), 1, OptionalLong.empty()))
        .hasMessageContaining("current");
    assertThatThrownBy(() -> world.planner().jobs().revert(key("web"), 7, OptionalLong.empty()))
        .hasMessageContaining("not found");
    assertThatThrownBy(() -> world.planner().jobs().revert(key("web"), 0, OptionalLong.of(5)))
        .hasMessageContaining("not at 5");
    world.ask(planner -> planner.jobs().revert(key("web"), 0, OptionalLong.of(1)));
    assertThat(world.latest("web").job()).isEqualTo(WEB);
    assertThat(world.running("web")).containsExactly("0v2", "1v2");
  }

  @Test
  void scalingKeepsToThePolicyAndIsRemembered() {
    Job job = service("web", group("g", 2, 10).with("scaling", data("min", 1, "max", 3)));
    world.register(job);
    assertThatThrownBy(() -> world.planner().jobs().scale(key("web"), Scaling.to("g", 4)))
        .hasMessageContaining("from 1 to 3");
    assertThatThrownBy(() -> world.planner().jobs().scale(key("web"), Scaling.to("h", 1)))
        .hasMessageContaining("no group");
    world.ask(planner -> planner.jobs().scale(key("web"), Scaling.to("g", 3)));
    assertThat(world.running("web")).containsExactly("0v1", "1v1", "2v1");
    assertThat(world.state().all(Table.SCALING).getFirst().value().events())
        .singleElement()
        .returns(2, ScalingHistory.Event::previousCount);

    world.ask(
        planner ->
            planner.jobs().register(job, Map.of(), new Submission(OptionalLong.empty(), true)));
    assertThat(world.running("web")).containsExactly("0v1", "1v1", "2v1");
  }

  @Test
  void aStoppedAllocationIsReplacedOnceItHasEnded() {
    world.register(WEB);
    String id = world.live("web").getFirst().id();
    world.ask(planner -> planner.jobs().stopAllocation(id));
    assertThat(world.running("web")).containsExactly("1v0");
    world.obey("web");
    assertThat(world.live("web").getFirst().lineage().previousId()).isEqualTo(id);
  }

  @Test
  void aForecastCountsTheFirstStep() {
    Data rolling = group("g", 3, 10).with("update", update());
    assertThat(forecast(service("web", rolling)).updates())
        .containsEntry("g", new Updates(3, 0, 0, 0, 0, 0));
    world.register(service("web", rolling));
    world.thrive("web");

    assertThat(forecast(service("web", rolling)).updates())
        .containsEntry("g", new Updates(0, 0, 0, 0, 0, 3));
    assertThat(forecast(service("web", rolling.with("count", 2))).updates())
        .containsEntry("g", new Updates(0, 1, 2, 0, 0, 0));
    assertThat(
            forecast(service("web", group("g", 4, 20).with("update", update("max_parallel", 2))))
                .updates())
        .containsEntry("g", new Updates(1, 0, 0, 1, 0, 2));
    assertThat(
            forecast(service("web", group("g", 5, 20).with("update", update("canary", 2))))
                .updates())
        .containsEntry("g", new Updates(0, 0, 0, 0, 2, 3));
    Forecast tooBig = forecast(service("web", group("h", 500, 10)));
    assertThat(tooBig.updates())
        .isEqualTo(
            Map.of("g", new Updates(0, 3, 0, 0, 0, 0), "h", new Updates(500, 0, 0, 0, 0, 0)));
    assertThat(tooBig.unplaced().get("h").count()).isEqualTo(400);
  }

  @Test
  void whatRunningTasksCanFollowIsChangedInPlace() {
    world.register(WEB);
    Map.of(
            "kill_timeout",
            5,
            "service",
            data("name", "s"),
            "restart",
            data("attempts", 9),
            "logs",
            data("max_files", 1))
        .forEach(
            (key, value) ->
                assertThat(forecast(withTask(key, value)).updates().get("g").inPlace())
                    .as(key)
                    .isEqualTo(2));
    Map.of(
            "env",
            data("a", "b"),
            "meta",
            data("a", "b"),
            "config",
            data("a", "b"),
            "user",
            "u",
            "logs",
            data("disabled", true))
        .forEach(
            (key, value) ->
                assertThat(forecast(withTask(key, value)).updates().get("g").destructive())
                    .as(key)
                    .isEqualTo(2));
  }

  @Test
  void aProxyCannotFollowItsServiceToAnotherPort() {
    Data meshed = data("name", "s", "port", "1", "connect", data("sidecar_service", Data.EMPTY));
    Function<Data, Job> job =
        one -> service("web", group("g", 2, 10).with("service", List.of(one)));
    world.register(job.apply(meshed));

    assertThat(forecast(job.apply(meshed.with("tags", List.of("t")))).updates().get("g").inPlace())
        .isEqualTo(2);
    assertThat(forecast(job.apply(meshed.with("port", "2"))).updates().get("g").destructive())
        .isEqualTo(2);
  }

  @Test
  void aDiffNamesEachFieldAndWhatItForces() {
    world.register(withTask("config", data("command", "a", "args", List.of("1"))));
    Data task =
        task("t", "memory", 10)
            .with("config", data("command", "a", "args", List.of("2", "3")))
            .with("env", data("K", "v"));
    Job job =
        with(
            service("web", group("g", 3, 10).with("task", List.of(task))),
            "datacenters",
            List.of("dc1"));
    assertThat(changes(forecast(job).diff(), ""))
        .containsExactly(
            "web EDITED []",
            "web.Datacenters ADDED []",
            "web.Datacenters.Datacenters: -> dc1 []",
            "web.g EDITED []",
            "web.g.Count: 2-> 3 [forces create]",
            "web.g.t EDITED [forces create/destroy update]",
            "web.g.t.Env[K]: -> v []",
            "web.g.t.Config EDITED []",
            "web.g.t.Config.args[0]: 1-> 2 []",
            "web.g.t.Config.args[1]: -> 3 []");
    assertThat(forecast(job).diff().fields()).as("what has not changed is left out").isEmpty();
    assertThat(forecast(job).diff().members().getFirst().objects()).isEmpty();
    assertThat(forecast(world.latest("web").job()).diff().type()).isEqualTo(Diff.Type.NONE);
  }

  private static List<String> changes(Diff diff, String parent) {
    List<String> lines = new ArrayList<>();
    String path = parent + diff.name();
    if (diff.type() != Diff.Type.NONE) {
      lines.add(path + " " + diff.type() + " " + diff.annotations());
    }
    diff.fields().stream()
        .filter(field -> field.type() != Diff.Type.NONE)
        .forEach(
            field ->
                lines.add(
                    "%s.%s: %s-> %s %s"
                        .formatted(
                            path,
                            field.name(),
                            field.before(),
                            field.after(),
                            field.annotations())));
    Stream.concat(diff.objects().stream(), diff.members().stream())
        .forEach(inner -> lines.addAll(changes(inner, path + ".")));
    return lines;
  }

  @Test
  void aNamespaceOrPoolMustExistAndOutlivesItsJobs() {
    Job job = with(with(WEB, "namespace", "shop"), "node_pool", "gpu");
    assertThatThrownBy(() -> world.submit(job)).hasMessageContaining("no namespace");
    world.ask(planner -> planner.partitions().put(new Namespace("shop", "", Map.of())));
    assertThatThrownBy(() -> world.submit(job)).hasMessageContaining("no node pool");
    world.ask(planner -> planner.partitions().put(new NodePool("gpu", "", Map.of())));
    world.apply(world.submit(job));
    assertThat(world.state().nodePools())
        .extracting(pool -> pool.value().name())
        .containsExactly("all", "default", "gpu");
    assertThatThrownBy(() -> world.planner().partitions().deleteNamespace("shop"))
        .hasMessageContaining("still has the job");
    assertThatThrownBy(() -> world.planner().partitions().deleteNodePool("gpu"))
        .hasMessageContaining("still has the job");
    assertThatThrownBy(() -> world.planner().partitions().put(new Namespace("a/b", "", Map.of())))
        .hasMessageContaining("letters");

    world.apply(world.planner().jobs().stop(JobKey.of(job)));
    world.ask(planner -> planner.partitions().deleteNamespace("shop"));
    assertThat(world.state().namespaces())
        .extracting(one -> one.value().name())
        .containsExactly("default");
  }

  @Test
  void anAgentThatDoesNotLeadRecordsAJobAndLeavesItsAllocationsToTheLeader() {
    World cluster = World.withOneNode();
    cluster.asksLeader = false;

    Plan recorded =
        cluster.apply(cluster.submit(Samples.job("web", Job.SERVICE, Samples.group("g", 2, 10))));

    assertThat(recorded.evaluation()).isPresent();
    assertThat(cluster.all("web")).isEmpty();
    assertThat(cluster.head("web").status()).isEqualTo(JobRecord.Status.PENDING);
    cluster.settle("web");
    assertThat(cluster.live("web")).hasSize(2);
  }
}
