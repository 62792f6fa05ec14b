package dev.davit.launcher.config;

import dev.davit.api.job.Job;
import dev.davit.config.AgentConfig;
import dev.davit.config.AgentConfig.Amounts;
import dev.davit.config.Retention;
import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.Hcl;
import dev.davit.hcl.Source;
import dev.davit.hcl.Value;
import dev.davit.jobspec.Catalog;
import dev.davit.jobspec.Jobs;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the bundles are told, and what the launcher keeps for itself. */
public record Configuration(AgentConfig agent, String logLevel, boolean logJson) {
  /**
   * Merges files and fills in defaults. The result is of no use if an error was reported.
   *
   * @param dataDir overrides the files
   */
  public static Configuration read(
      List<Source> files,
      Optional<Path> dataDir,
      Catalog catalog,
      Host host,
      Diagnostics diagnostics) {
    Merged merged = new Merged(diagnostics);
    files.forEach(file -> Hcl.evaluateSettings(file, diagnostics).ifPresent(merged::add));
    merged.checkSwitches();
    for (Setting<Boolean> setting : Settings.METRICS) {
      if (!merged.get(setting)) {
        diagnostics.warning(
            merged.placeOf(setting).orElse(null),
            setting.path() + " = false is ignored. Metrics are gathered only when asked for.");
      }
    }
    Path folder = dataDir.or(() -> merged.get(Settings.DATA_DIR)).orElseGet(host::defaultDataDir);
    return new Configuration(
        new AgentConfig(
            folder.toAbsolutePath(),
            merged.get(Settings.REGION),
            merged.get(Settings.SERVICE_PROVIDER),
            client(merged, host, diagnostics),
            Optional.of(
                new HttpSettings(merged, diagnostics).read(merged.storeBlock().isPresent())),
            retention(merged),
            merged.plugins().check(new KnownPlugins(catalog, folder)),
            new StoreSettings(merged, diagnostics).read()),
        merged.get(Settings.LOG_LEVEL),
        merged.get(Settings.LOG_JSON));
  }

  public Configuration withJsonLog() {
    return new Configuration(agent, logLevel, true);
  }

  /** An agent with no API, which offers {@code raw_exec} and is where the job wants to be. */
  public static AgentConfig forOneJob(Job job, Path dataDir, Host host) {
    Diagnostics diagnostics = new Diagnostics();
    Merged merged = new Merged(diagnostics);
    String datacenter = job.datacenters().isEmpty() ? "*" : job.datacenters().getFirst();
    merged.set(Settings.DATACENTER, Value.of(datacenter.replace("*", "dc1")));
    if (!job.nodePool().equals("all")) {
      merged.set(Settings.NODE_POOL, Value.of(job.nodePool()));
    }
    // An allocation's output must not be collected before it has been shown.
    merged.set(Settings.GC_MAX_ALLOCS, Value.of(Integer.MAX_VALUE));
    return new AgentConfig(
        dataDir,
        job.region(),
        Jobs.BUILT_IN_PROVIDER,
        client(merged, host, diagnostics),
        Optional.empty(),
        Retention.DEFAULT.with(Retention.Disk.UNLIMITED),
        Map.of("raw_exec", Map.of("enabled", true)));
  }

  private static Retention retention(Merged merged) {
    return new Retention(
        merged.get(Settings.JOB_GC),
        merged.get(Settings.EVALUATION_GC),
        merged.get(Settings.BATCH_EVALUATION_GC),
        merged.get(Settings.DEPLOYMENT_GC),
        merged.get(Settings.TRACKED_VERSIONS),
        merged.get(Settings.JOB_GC_INTERVAL),
        new Retention.Disk(
            merged.get(Settings.GC_DISK),
            merged.get(Settings.GC_INODES),
            merged.get(Settings.GC_INTERVAL)));
  }

  private static AgentConfig.Client client(Merged merged, Host host, Diagnostics diagnostics) {
    int minPort = merged.get(Settings.MIN_DYNAMIC_PORT);
    int maxPort = merged.get(Settings.MAX_DYNAMIC_PORT);
    if (minPort > maxPort) {
      diagnostics.error(
          merged
              .placeOf(Settings.MIN_DYNAMIC_PORT)
              .or(() -> merged.placeOf(Settings.MAX_DYNAMIC_PORT))
              .orElse(null),
          "min_dynamic_port (" + minPort + ") is above max_dynamic_port (" + maxPort + ").");
    }
    Map<String, String> options = merged.map(Settings.OPTIONS);
    return new AgentConfig.Client(
        merged.get(Settings.NAME),
        merged.get(Settings.DATACENTER),
        merged.get(Settings.NODE_POOL),
        merged.get(Settings.NODE_CLASS),
        merged.map(Settings.META),
        merged.get(Settings.NETWORK_INTERFACE),
        new Amounts(
            merged.get(Settings.CPU), merged.get(Settings.MEMORY), merged.get(Settings.DISK)),
        new Amounts(
            merged.get(Settings.RESERVED_CPU),
            merged.get(Settings.RESERVED_MEMORY),
            merged.get(Settings.RESERVED_DISK)),
        merged.get(Settings.RESERVED_PORTS),
        minPort,
        maxPort,
        merged.get(Settings.MAX_KILL_TIMEOUT),
        merged.get(Settings.GC_MAX_ALLOCS),
        merged.get(Settings.REQUIRED_HOOKS),
        options,
        host.inheritedByTasks(options));
  }
}
