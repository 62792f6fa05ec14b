package dev.davit.hook.network;

import dev.davit.api.Allocation;
import dev.davit.api.Environment;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.job.Network;
import java.net.InetAddress;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** A group's {@code network} block, with its references filled in and its values checked. */
record Wish(Allocation allocation, Environment environment) {
  private static final Pattern HOSTNAME = Pattern.compile("\\w[\\w.-]{0,63}");

  String mode() {
    return block().mode();
  }

  boolean isIsolated() {
    return NetworkPlugin.isIsolated(allocation);
  }

  Optional<String> hostname() throws PluginException {
    String name = environment.interpolate(block().data().text("hostname"));
    if (name.isEmpty() || !isIsolated()) {
      return Optional.empty();
    }
    if (!HOSTNAME.matcher(name).matches()) {
      throw PluginException.fatal(
          "the hostname \"%s\" must be at most 64 letters, digits, dots and hyphens"
              .formatted(name));
    }
    return Optional.of(name);
  }

  Resolver dns() throws PluginException {
    Data dns = block().data().block("dns").mapTexts(environment::interpolate);
    for (String server : dns.texts("servers")) {
      try {
        var _ = InetAddress.ofLiteral(server);
      } catch (IllegalArgumentException _) {
        throw PluginException.fatal("the dns server \"" + server + "\" is no IP address");
      }
    }
    Resolver resolver =
        new Resolver(dns.texts("servers"), dns.texts("searches"), dns.texts("options"));
    if (resolver.hasControlCharacters()) {
      throw PluginException.fatal("a value in the dns block holds a control character");
    }
    return resolver;
  }

  /** What CNI plugins are told of the allocation. Their syntax has no way to quote. */
  Map<String, String> cniArguments() throws PluginException {
    Map<String, String> arguments = new LinkedHashMap<>();
    arguments.put("IgnoreUnknown", "true");
    for (var given : block().data().block("cni").textMap("args").entrySet()) {
      String name = environment.interpolate(given.getKey());
      String value = environment.interpolate(given.getValue());
      if (!isPlain(name + value)) {
        throw PluginException.fatal(
            "the cni argument \"" + name + "\" cannot hold \";\", \"=\" or a control character");
      }
      arguments.put(name, value);
    }
    // Plugins may choose a policy by these, so the job's own arguments cannot stand in for them.
    for (String name : "REGION NAMESPACE JOB_ID GROUP_NAME ALLOC_ID".split(" ", -1)) {
      String value = environment.variables().get("NOMAD_" + name);
      arguments.remove("NOMAD_" + name);
      if (value != null && isPlain(value)) {
        arguments.put("NOMAD_" + name, value);
      }
    }
    return arguments;
  }

  private static boolean isPlain(String text) {
    return text.chars().noneMatch(c -> c == ';' || c == '=' || Character.isISOControl(c));
  }

  private Network block() {
    return allocation.group().networks().getFirst();
  }
}
