package dev.davit.hook.consul.registry;

import dev.davit.api.data.Data;
import dev.davit.api.services.Check;
import dev.davit.api.services.Registration;
import dev.davit.api.services.Service;
import dev.davit.hook.consul.client.ConsulAgent;
import dev.davit.hook.consul.client.Fields;
import dev.davit.hook.consul.client.Names;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Services and checks as Consul's agent API takes them. */
record Definitions(Names names, Registration registration, ConsulAgent agent) {
  /** How long a script's result outlasts the next run, so that the agent can restart. */
  private static final Duration SCRIPT_GRACE = Duration.ofSeconds(31);

  private static final String SOURCE = "external-source";

  /** A sidecar's proxy comes after its service. */
  List<Data> all() {
    List<Data> all = new ArrayList<>();
    for (Service service : registration.services()) {
      all.add(service(service));
      if (hasSidecar(service)) {
        all.add(new ProxyDefinition(names, registration, service).build(agent));
      }
    }
    return all;
  }

  /** Those of {@link #all}. */
  static List<String> ids(Names names, Registration registration) {
    return registration.services().stream()
        .flatMap(
            service ->
                hasSidecar(service)
                    ? Stream.of(names.of(service), names.ofProxy(service))
                    : Stream.of(names.of(service)))
        .toList();
  }

  private static boolean hasSidecar(Service service) {
    return service.block().block("connect").has("sidecar_service");
  }

  static Data meta(Data written) {
    return written.has(SOURCE) ? written : written.with(SOURCE, "davit");
  }

  private Data service(Service service) {
    Data block = service.block();
    Data weights = block.block("weights");
    Data.Builder addresses = Data.builder();
    block
        .textMap("tagged_addresses")
        .forEach((tag, text) -> addresses.put(tag, taggedAddress(text, service.port())));
    return new Fields()
        .put("ID", names.of(service))
        .put("Name", service.name())
        .copy("Kind", block, "kind")
        .put("Tags", service.tags())
        .put("Meta", meta(block.block("meta")))
        .put("Address", service.address())
        .put("Port", service.port())
        .put("TaggedAddresses", addresses.build())
        .copy("EnableTagOverride", block, "enable_tag_override")
        .put(
            "Weights",
            new Fields()
                .copy("Passing", weights, "passing")
                .copy("Warning", weights, "warning")
                .build())
        .put("Connect", new Fields().copy("Native", block.block("connect"), "native").build())
        .put("Checks", service.checks().stream().map(this::check).toList())
        .build();
  }

  private static Data taggedAddress(String text, int servicePort) {
    Matcher withPort = Pattern.compile("(?:\\[(.*)]|([^:]*)):(\\d{1,5})").matcher(text);
    return withPort.matches()
        ? Data.of(
            Map.of(
                "Address",
                withPort.group(withPort.group(1) == null ? 2 : 1),
                "Port",
                Integer.parseInt(withPort.group(3))))
        : Data.of(Map.of("Address", text, "Port", servicePort));
  }

  private Data check(Check check) {
    Data block = check.block();
    Fields fields =
        new Fields()
            .put("CheckID", names.ofCheck(check.id()))
            .put("Name", check.name())
            .copy("Status", block, "initial_status")
            .copy("Notes", block, "notes");
    if (check.type().equals(Check.SCRIPT)) {
      return fields
          .put("TTL", text(check.interval().plus(check.timeout()).plus(SCRIPT_GRACE)))
          .build();
    }
    fields
        .put("Interval", text(check.interval()))
        .put("Timeout", text(check.timeout()))
        .copy("SuccessBeforePassing", block, "success_before_passing")
        .copy("FailuresBeforeWarning", block, "failures_before_warning")
        .copy("FailuresBeforeCritical", block, "failures_before_critical")
        .copy("TLSServerName", block, "tls_server_name")
        .copy("TLSSkipVerify", block, "tls_skip_verify");
    String service = block.text("grpc_service");
    return switch (check.type()) {
      case Check.HTTP ->
          fields
              .put("HTTP", url(check))
              .copy("Method", block, "method")
              .copy("Header", block, "header")
              .copy("Body", block, "body")
              .build();
      case Check.GRPC ->
          fields
              .put("GRPC", check.authority() + (service.isEmpty() ? "" : "/" + service))
              .copy("GRPCUseTLS", block, "grpc_use_tls")
              .build();
      default -> fields.put("TCP", check.authority()).build();
    };
  }

  private static String url(Check check) {
    String protocol = check.block().text("protocol");
    return (protocol.isEmpty() ? "http" : protocol) + "://" + check.authority() + check.path();
  }

  private static String text(Duration duration) {
    return duration.toMillis() + "ms";
  }
}
