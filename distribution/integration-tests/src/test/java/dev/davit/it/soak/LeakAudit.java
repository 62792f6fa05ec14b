package dev.davit.it.soak;

import static java.nio.file.StandardWatchEventKinds.ENTRY_CREATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.it.soak.TaskAudit.Running;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpResponse;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Checks that the machine, the servers and the agent hold only what the running tasks need. */
final class LeakAudit {
  private static final Pattern ID =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final List<String> SHIM_DRIVERS = List.of("raw_exec", "exec");

  private final Rig rig;
  private final AgentHoldings holdings;
  private final WatchService attemptFiles = FileSystems.getDefault().newWatchService();

  /** Other tests' tasks have cgroups beside these. */
  private final Set<String> attemptsSeen = new HashSet<>();

  private final Map<String, String> accessors = new HashMap<>();
  private final Set<String> ownAccessors;
  private final Set<String> stranded = new HashSet<>();

  LeakAudit(Rig rig) throws Exception {
    this.rig = rig;
    holdings = new AgentHoldings(rig);
    ownAccessors = allAccessors();
    for (String driver : SHIM_DRIVERS) {
      Files.createDirectories(attempts(driver)).register(attemptFiles, ENTRY_CREATE);
    }
  }

  void check(Round round, List<Running> tasks, Set<String> tokensSeen) throws Exception {
    List<Running> shimmed = tasks.stream().filter(task -> !task.id().isContainer()).toList();
    checkShims(shimmed);
    checkMountsAndFolders(tasks);
    checkServices(tasks);
    checkTokens(round, tasks, tokensSeen);
    checkNetworks(tasks);
    int containers =
        tasks.size()
            - shimmed.size()
            + allocations(tasks, task -> JobSpec.sharesAContainersNetwork(task.id().job())).size();
    assertThat(rig.docker().containers()).as("containers").hasSize(containers);
    holdings.check(tasks.size());
  }

  void checkTheEmptyAgent() throws Exception {
    holdings.checkVirtualThreads();
  }

  /** A sandbox's namespaces last as long as its keeper and its task. */
  private void checkShims(List<Running> tasks) throws IOException {
    Census census = Census.take();
    assertThat(census.named("davit-shim")).as("shims").hasSameSizeAs(tasks);
    assertThat(census.named("davit-keeper"))
        .as("keepers")
        .hasSameSizeAs(tasks.stream().filter(it -> !it.id().name().endsWith("raw_exec")).toList());
    Set<String> living = new HashSet<>();
    for (String driver : SHIM_DRIVERS) {
      living.addAll(ids(list(attempts(driver))));
    }
    assertThat(living).as("attempts with files").hasSameSizeAs(tasks);

    for (WatchKey key; (key = attemptFiles.poll()) != null; key.reset()) {
      key.pollEvents().forEach(event -> attemptsSeen.addAll(ids(event.context())));
    }
    try (Stream<Path> cgroups = cgroupsBeneath(Path.of("/sys/fs/cgroup"))) {
      assertThat(ids(cgroups.map(Path::getFileName).toList()))
          .filteredOn(attemptsSeen::contains)
          .as("attempts with a cgroup")
          .hasSameElementsAs(living);
    }
  }

  /** They come and go meanwhile, which would end a {@code Files.walk}. */
  private static Stream<Path> cgroupsBeneath(Path parent) {
    try {
      return list(parent).stream()
          .filter(Files::isDirectory)
          .flatMap(child -> Stream.concat(Stream.of(child), cgroupsBeneath(child)));
    } catch (IOException | UncheckedIOException _) {
      return Stream.empty();
    }
  }

  private void checkMountsAndFolders(List<Running> tasks) throws Exception {
    List<String> points =
        Files.readAllLines(Path.of("/proc/self/mounts")).stream()
            .map(line -> line.split(" ")[1])
            .filter(point -> point.startsWith(rig.dataDir() + "/"))
            .toList();
    Set<String> allocations = allocations(tasks, _ -> true);
    assertThat(points)
        .as("mounts")
        .doesNotHaveDuplicates()
        .allMatch(point -> allocations.stream().anyMatch(point::contains));
    assertThat(points).filteredOn(it -> it.endsWith("/secrets")).hasSameSizeAs(tasks);
    assertThat(ids(list(rig.dataDir().resolve("alloc"))))
        .as("allocations with a folder")
        .isSubsetOf(rig.agent().get("/v1/allocations").findValuesAsString("ID"));
  }

  private void checkServices(List<Running> tasks) throws Exception {
    JsonNode services = Rig.json(rig.consul().must("GET", "agent/services", ""));
    assertThat(services.propertyNames())
        .flatMap(LeakAudit::ids)
        .as("allocations in Consul")
        .containsExactlyInAnyOrderElementsOf(allocations(tasks, _ -> true));
  }

  /** A token that no task has seen may be left to expire, if a fault cut its issue short. */
  private void checkTokens(Round round, List<Running> tasks, Set<String> seen) throws Exception {
    for (String token : seen) {
      if (!accessors.containsKey(token)) {
        HttpResponse<String> answer =
            rig.vault().call("PUT", "auth/token/lookup", "{'token': '" + token + "'}");
        accessors.put(token, Rig.json(answer.body()).at("/data/accessor").asString(""));
      }
    }
    List<String> needed = tasks.stream().map(task -> accessors.get(task.token())).toList();
    Set<String> others = allAccessors();
    assertThat(others).as("the tokens of %s", tasks).containsAll(needed);
    Stream.of(needed, ownAccessors, stranded).forEach(others::removeAll);
    List<String> leaked = new ArrayList<>();
    for (String accessor : others) {
      HttpResponse<String> answer =
          rig.vault().call("PUT", "auth/token/lookup-accessor", "{'accessor': '" + accessor + "'}");
      // A Vault that is killed in a revocation goes on listing the dead token, with -1 uses.
      boolean valid = Rig.json(answer.body()).at("/data/num_uses").asInt(-1) >= 0;
      if (valid && (accessors.containsValue(accessor) || !round.mayStrandTokens())) {
        leaked.add(answer.body());
      }
    }
    assertThat(leaked).as("tokens of ended tasks").isEmpty();
    stranded.addAll(others);
  }

  private Set<String> allAccessors() throws Exception {
    JsonNode answer = Rig.json(rig.vault().must("GET", "auth/token/accessors?list=true", ""));
    return new HashSet<>(answer.at("/data/keys").valueStream().map(JsonNode::asString).toList());
  }

  /** A network namespace that lingered would keep its interface on the bridge. */
  private void checkNetworks(List<Running> tasks) throws Exception {
    Set<String> bridged = allocations(tasks, task -> task.job().bridged());
    assertThat(ids(list(rig.dataDir().resolve("plugins/network/allocations"))))
        .as("allocations with a network")
        .isEqualTo(bridged);
    assertThat(rig.network().run("ip", "-oneline", "link", "show", "master", "nomad").lines())
        .as("interfaces on the bridge")
        .hasSameSizeAs(bridged);
    List<String> leased =
        list(rig.leases().resolve("nomad")).stream()
            .filter(it -> it.toString().contains("/172."))
            .map(it -> it.getFileName().toString())
            .toList();
    assertThat(leased).as("leased addresses").hasSameSizeAs(bridged);
    String rules = rig.network().run("iptables-save");
    assertThat(ids(rules)).as("allocations in %s", rules).isEqualTo(bridged);
    assertThat(Pattern.compile("(172\\.26\\.[\\d.]+)/32").matcher(rules).results())
        .map(found -> found.group(1))
        .as("addresses in %s", rules)
        .hasSameElementsAs(leased);
  }

  private Path attempts(String driver) {
    return rig.dataDir().resolve("plugins").resolve(driver).resolve("attempts");
  }

  private static Set<String> allocations(Collection<Running> tasks, Predicate<Running> chosen) {
    return Set.copyOf(tasks.stream().filter(chosen).map(task -> task.id().allocation()).toList());
  }

  private static Set<String> ids(Object text) {
    return Set.copyOf(ID.matcher(String.valueOf(text)).results().map(MatchResult::group).toList());
  }

  static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.toList();
    }
  }

  @Override
  public String toString() {
    return holdings + ", " + stranded.size() + " unseen tokens left so far";
  }
}
