package dev.davit.launcher.config;

import dev.davit.config.Retention;
import dev.davit.hcl.Value;
import dev.davit.jobspec.Jobs;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Every setting that Davit acts on, with its default. */
final class Settings {
  private static final Map<String, Setting<?>> BY_PATH = new HashMap<>();

  static final Setting<Optional<Path>> DATA_DIR =
      define("data_dir", value -> Optional.of(Readers.absolutePath(value)), Optional.empty());
  static final Setting<String> NAME = define("name", Value::asString, "");
  static final Setting<String> REGION = define("region", Readers::name, "global");
  static final Setting<String> DATACENTER = define("datacenter", Readers::name, "dc1");
  static final Setting<String> LOG_LEVEL = define("log_level", Readers::logLevel, "INFO");
  static final Setting<Boolean> LOG_JSON = define("log_json", Value::asBool, false);
  static final Setting<String> SERVICE_PROVIDER =
      define("default_service_provider", Readers::serviceProvider, Jobs.USUAL_PROVIDER);
  static final Setting<List<String>> REQUIRED_HOOKS =
      define("required_hooks", Readers::names, List.of());

  static final Setting<String> BIND_ADDR = define("bind_addr", Value::asString, "127.0.0.1");
  static final Setting<String> HTTP_ADDRESS = define("addresses.http", Value::asString, "");
  static final Setting<Integer> HTTP_PORT = define("ports.http", Readers::port, 4646);
  static final Setting<String> RPC_ADDRESS =
      define("addresses.rpc", value -> Readers.address(value).getHostAddress(), "");
  static final Setting<Integer> RPC_PORT = define("ports.rpc", Readers::portOrAny, 4647);
  static final Setting<String> RPC_ADVERTISED = define("advertise.rpc", Readers::authority, "");
  static final Setting<Boolean> ACL_ENABLED = define("acl.enabled", Value::asBool, true);
  static final Setting<Boolean> CONSOLE = define("ui.enabled", Value::asBool, true);
  static final Setting<Integer> HTTP_MAX_CONNECTIONS =
      define("limits.http_max_conns_per_client", Readers::count, 100);

  static final Setting<Boolean> NO_EXEC =
      define("client.disable_remote_exec", Value::asBool, false);

  static final Setting<Boolean> TLS = define("tls.http", Value::asBool, false);
  static final Setting<Optional<Path>> TLS_CERTIFICATE =
      define("tls.cert_file", Readers::file, Optional.empty());
  static final Setting<Optional<Path>> TLS_KEY =
      define("tls.key_file", Readers::file, Optional.empty());
  static final Setting<Optional<Path>> TLS_AUTHORITIES =
      define("tls.ca_file", Readers::file, Optional.empty());
  static final Setting<Boolean> TLS_CLIENTS =
      define("tls.verify_https_client", Value::asBool, false);
  static final Setting<String> TLS_VERSION =
      define("tls.tls_min_version", Readers::tlsVersion, "tls12");

  static final Setting<String> NODE_POOL = define("client.node_pool", Readers::name, "default");
  static final Setting<String> NODE_CLASS = define("client.node_class", Value::asString, "");
  static final Setting<String> NETWORK_INTERFACE =
      define("client.network_interface", Value::asString, "");
  static final Setting<Integer> CPU = define("client.cpu_total_compute", Readers::count, 0);
  static final Setting<Integer> MEMORY = define("client.memory_total_mb", Readers::count, 0);
  static final Setting<Integer> DISK = define("client.disk_total_mb", Readers::count, 0);
  static final Setting<Integer> RESERVED_CPU = define("client.reserved.cpu", Readers::count, 0);
  static final Setting<Integer> RESERVED_MEMORY =
      define("client.reserved.memory", Readers::count, 0);
  static final Setting<Integer> RESERVED_DISK = define("client.reserved.disk", Readers::count, 0);
  static final Setting<Set<Integer>> RESERVED_PORTS =
      define("client.reserved.reserved_ports", Readers::ports, Set.of());
  static final Setting<Integer> MIN_DYNAMIC_PORT =
      define("client.min_dynamic_port", Readers::port, 20000);
  static final Setting<Integer> MAX_DYNAMIC_PORT =
      define("client.max_dynamic_port", Readers::port, 32000);
  static final Setting<Duration> MAX_KILL_TIMEOUT =
      define("client.max_kill_timeout", Readers::duration, Duration.ofSeconds(30));
  static final Setting<Integer> GC_MAX_ALLOCS = define("client.gc_max_allocs", Readers::count, 50);

  static final Setting<Duration> JOB_GC =
      define("server.job_gc_threshold", Readers::period, Retention.DEFAULT.job());
  static final Setting<Duration> EVALUATION_GC =
      define("server.eval_gc_threshold", Readers::period, Retention.DEFAULT.evaluation());
  static final Setting<Duration> BATCH_EVALUATION_GC =
      define(
          "server.batch_eval_gc_threshold", Readers::period, Retention.DEFAULT.batchEvaluation());
  static final Setting<Duration> DEPLOYMENT_GC =
      define("server.deployment_gc_threshold", Readers::period, Retention.DEFAULT.deployment());
  static final Setting<Integer> TRACKED_VERSIONS =
      define("server.job_tracked_versions", Readers::positive, Retention.DEFAULT.versions());
  static final Setting<Duration> JOB_GC_INTERVAL =
      define("server.job_gc_interval", Readers::period, Retention.DEFAULT.interval());
  static final Setting<Double> GC_DISK =
      define(
          "client.gc_disk_usage_threshold",
          Readers::percent,
          Retention.DEFAULT.disk().spacePercent());
  static final Setting<Double> GC_INODES =
      define(
          "client.gc_inode_usage_threshold",
          Readers::percent,
          Retention.DEFAULT.disk().inodePercent());
  static final Setting<Duration> GC_INTERVAL =
      define("client.gc_interval", Readers::period, Retention.DEFAULT.disk().interval());

  static final Setting<List<URI>> ETCD_ENDPOINTS =
      define("store.endpoints", StoreSettings::endpoints, List.of());
  static final Setting<String> ETCD_PREFIX =
      define("store.prefix", StoreSettings::prefix, "davit/");
  static final Setting<Optional<Path>> ETCD_AUTHORITIES =
      define("store.ca_file", Readers::file, Optional.empty());
  static final Setting<Optional<Path>> ETCD_CERTIFICATE =
      define("store.cert_file", Readers::file, Optional.empty());
  static final Setting<Optional<Path>> ETCD_KEY =
      define("store.key_file", Readers::file, Optional.empty());
  static final Setting<String> ETCD_SERVER_NAME =
      define("store.tls_server_name", Value::asString, "");
  static final Setting<String> ETCD_USER = define("store.username", Value::asString, "");
  static final Setting<String> ETCD_PASSWORD = define("store.password", Value::asString, "");
  static final Setting<Duration> HEARTBEAT_TTL =
      define("store.heartbeat_ttl", StoreSettings::ttl, Duration.ofSeconds(15));
  static final Setting<Duration> GRACE_PERIOD =
      define("store.grace_period", Readers::duration, Duration.ofMinutes(1));
  static final Setting<Duration> COMPACTION_INTERVAL =
      define("store.compaction_interval", Readers::duration, Duration.ofMinutes(5));

  /** These are on, whatever they say. */
  static final List<Setting<Boolean>> METRICS =
      List.of(
          define("telemetry.prometheus_metrics", Value::asBool, true),
          define("telemetry.publish_allocation_metrics", Value::asBool, true),
          define("telemetry.publish_node_metrics", Value::asBool, true));

  /** The paths of the two maps, in which any name may stand. */
  static final String META = "client.meta";

  static final String OPTIONS = "client.options";

  private Settings() {}

  private static <T> Setting<T> define(String path, Function<Value, T> reader, T fallback) {
    Setting<T> setting = new Setting<>(path, reader, fallback);
    BY_PATH.put(path, setting);
    return setting;
  }

  static Optional<Setting<?>> at(String path) {
    return Optional.ofNullable(BY_PATH.get(path));
  }

  static Set<String> paths() {
    return BY_PATH.keySet();
  }
}
