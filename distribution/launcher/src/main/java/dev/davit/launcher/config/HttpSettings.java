package dev.davit.launcher.config;

import dev.davit.config.AgentConfig;
import dev.davit.hcl.Diagnostics;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.Optional;

/** Reads the settings of the API, and refuses those that together would leave it unguarded. */
record HttpSettings(Merged merged, Diagnostics diagnostics) {
  AgentConfig.Http read(boolean clustered) {
    Setting<String> address =
        merged.get(Settings.HTTP_ADDRESS).isEmpty() ? Settings.BIND_ADDR : Settings.HTTP_ADDRESS;
    AgentConfig.Http http =
        new AgentConfig.Http(
            merged.get(address, value -> Readers.address(value).getHostAddress()),
            merged.get(Settings.HTTP_PORT),
            merged.get(Settings.ACL_ENABLED),
            merged.get(Settings.HTTP_MAX_CONNECTIONS),
            !merged.get(Settings.NO_EXEC),
            merged.get(Settings.CONSOLE),
            tls(),
            Optional.of(rpc()).filter(_ -> clustered));
    if (!http.mayLeaveLoopback() && !InetAddress.ofLiteral(http.address()).isLoopbackAddress()) {
      refuse(
          address,
          "An address that is not loopback needs tokens and TLS, since whoever reaches the API can"
              + " run programs here. Leave acl.enabled on and set tls.http, tls.cert_file and"
              + " tls.key_file, or use 127.0.0.1.");
    }
    return http;
  }

  private AgentConfig.Rpc rpc() {
    return new AgentConfig.Rpc(
        merged.get(Settings.RPC_ADDRESS),
        merged.get(Settings.RPC_PORT),
        merged.get(Settings.RPC_ADVERTISED));
  }

  private Optional<AgentConfig.Tls> tls() {
    boolean enabled = merged.get(Settings.TLS);
    boolean verifiesClients = merged.get(Settings.TLS_CLIENTS);
    Optional<Path> certificate = merged.get(Settings.TLS_CERTIFICATE);
    Optional<Path> key = merged.get(Settings.TLS_KEY);
    Optional<Path> authorities = merged.get(Settings.TLS_AUTHORITIES);
    boolean allowsTls12 = merged.get(Settings.TLS_VERSION).equals("tls12");
    if (verifiesClients && (!enabled || authorities.isEmpty())) {
      refuse(
          Settings.TLS_CLIENTS,
          "tls.verify_https_client = true needs tls.http = true and tls.ca_file.");
    }
    if (!enabled) {
      if (certificate.isPresent()) {
        diagnostics.warning(
            merged.placeOf(Settings.TLS_CERTIFICATE).orElse(null),
            "tls.cert_file is not used without tls.http = true.");
      }
      return Optional.empty();
    }
    if (certificate.isEmpty() || key.isEmpty()) {
      refuse(Settings.TLS, "tls.http = true needs tls.cert_file and tls.key_file.");
      return Optional.empty();
    }
    return Optional.of(
        new AgentConfig.Tls(
            certificate.get(), key.get(), authorities, verifiesClients, allowsTls12));
  }

  private void refuse(Setting<?> setting, String message) {
    diagnostics.error(merged.placeOf(setting).orElse(null), message);
  }
}
