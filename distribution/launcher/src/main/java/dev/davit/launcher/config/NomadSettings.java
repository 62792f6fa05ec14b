package dev.davit.launcher.config;

import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The settings of Nomad's that Davit does not act on. */
final class NomadSettings {
  /** A switch that is harmless in one position, and that Davit cannot honour in the other. */
  record Switch(boolean harmless, String refusal) {}

  private static final Map<String, Switch> SWITCHES =
      Map.of(
          "audit.enabled",
          new Switch(false, "Davit keeps no audit log."),
          "client.enabled",
          new Switch(true, "A Davit agent always runs tasks itself."),
          "server.enabled",
          new Switch(true, "A Davit agent always takes and places jobs itself."));

  private static final Map<String, String> REFUSED =
      Map.of(
          "sentinel", "Davit enforces no Sentinel policies.",
          "keyring", "Davit uses no external key to guard what it stores.");

  /** By the block that they stand in. What is inside an ignored block is not looked at. */
  private static final Map<String, String> IGNORED =
      Map.ofEntries(
          Map.entry(
              "",
              """
          advertise.http advertise.serf
          ui.consul ui.content_security_policy ui.label ui.show_cli_hints ui.vault
          autopilot consul disable_anonymous_signature disable_update_check enable_debug
          enable_syslog eventlog http_api_response_headers leave_on_interrupt leave_on_terminate
          log_file log_include_location log_rotate_bytes log_rotate_duration
          log_rotate_max_files plugin_dir reporting rpc syslog_facility vault
          """),
          Map.entry("addresses.", "serf"),
          Map.entry("ports.", "serf"),
          Map.entry(
              "acl.",
              """
          policy_ttl replication_token role_ttl token_max_expiration_ttl token_min_expiration_ttl
          token_ttl
          """),
          Map.entry("audit.", "filter sink"),
          Map.entry(
              "telemetry.",
              """
          allowed_metadata_keys_in_metrics circonus_api_app circonus_api_token circonus_api_url
          circonus_broker_id circonus_broker_select_tag circonus_check_display_name
          circonus_check_force_metric_activation circonus_check_id circonus_check_instance_id
          circonus_check_search_tag circonus_check_tags circonus_submission_interval
          circonus_submission_url collection_interval datadog_address datadog_tags
          disable_allocation_hook_metrics disable_dispatched_job_summary_metrics disable_hostname
          disable_quota_utilization_metrics disable_rpc_rate_metrics_labels filter_default
          in_memory_collection_interval in_memory_retention_period include_alloc_metadata_in_metrics
          prefix_filter statsd_address statsite_address use_node_name
          """),
          Map.entry(
              "limits.", "https_handshake_timeout rpc_handshake_timeout rpc_max_conns_per_client"),
          Map.entry(
              "tls.",
              """
          rpc rpc_upgrade_mode tls_cipher_suites tls_prefer_server_cipher_suites
          verify_server_hostname
          """),
          Map.entry(
              "client.",
              """
          alloc_dir alloc_mounts_dir artifact bind_wildcard_default_host_network
          bridge_network_hairpin_mode bridge_network_name bridge_network_subnet
          bridge_network_subnet_ipv6 cgroup_parent chroot_env client_max_port client_min_port
          cni_config_dir cni_path common_plugin_dir cpu_disable_dmidecode disk_free_mb
          drain_on_shutdown fingerprint
          gc_parallel_destroys gc_volumes_on_node_gc host_network host_volume host_volume_plugin_dir
          host_volumes_dir log_file network_speed no_host_uuid node_max_allocs
          nomad_service_discovery preferred_address_family reservable_cores server_join servers
          state_dir template users
          """),
          Map.entry("client.reserved.", "cores"),
          Map.entry(
              "server.",
              """
          acl_token_gc_threshold authoritative_region bootstrap_expect
          client_introduction csi_plugin_gc_threshold csi_volume_claim_gc_interval
          csi_volume_claim_gc_threshold data_dir default_scheduler_config deploy_query_rate_limit
          enable_event_broker enabled_schedulers encrypt
          event_buffer_size failover_heartbeat_ttl heartbeat_grace job_default_priority
          job_max_count job_max_priority job_max_source_size
          license_path max_heartbeats_per_second min_heartbeat_ttl
          node_gc_threshold non_voting_server num_schedulers oidc_issuer plan_rejection_tracker
          raft_boltdb raft_multiplier raft_protocol raft_snapshot_interval raft_snapshot_threshold
          raft_trailing_logs redundancy_zone rejoin_after_leave retry_interval retry_join retry_max
          root_key_gc_interval root_key_gc_threshold root_key_rotation_threshold search server_join
          start_join start_timeout upgrade_version
          """));

  private static final Set<String> PATHS = collectPaths();

  private NomadSettings() {}

  private static Set<String> collectPaths() {
    Set<String> paths = new HashSet<>(SWITCHES.keySet());
    paths.addAll(REFUSED.keySet());
    IGNORED.forEach(
        (prefix, names) -> {
          for (String name : names.strip().split("\\s+", -1)) {
            paths.add(prefix + name);
          }
        });
    return paths;
  }

  static Set<String> paths() {
    return PATHS;
  }

  static Optional<Switch> switchAt(String path) {
    return Optional.ofNullable(SWITCHES.get(path));
  }

  /** Why the agent will not start with this setting, whatever its value. */
  static Optional<String> refusalAt(String path) {
    return Optional.ofNullable(REFUSED.get(path));
  }
}
