package dev.davit.hook.consul.connect;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.hook.consul.client.Settings;
import dev.davit.hook.consul.client.Uplink;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.osgi.service.component.annotations.Component;

/** Gives a task what Consul's libraries and tools need to reach Consul. */
@Component(service = TaskHookFactory.class)
public final class ConnectNative extends MeshHookFactory {
  public ConnectNative() {
    this(Uplink.OF_BUNDLE);
  }

  public ConnectNative(Uplink uplink) {
    super("connect-native", uplink);
  }

  @Override
  boolean appliesTo(Data service) {
    return Sidecars.callsConsul(service);
  }

  @Override
  public TaskHook create(TaskContext task) {
    return new Work(member(task));
  }

  private record Work(Member member) implements TaskHook {
    private record TlsFile(String setting, String name, String variable) {}

    private static final List<TlsFile> TLS_FILES =
        List.of(
            new TlsFile("ca_file", "consul_ca_file.pem", "CONSUL_CACERT"),
            new TlsFile("cert_file", "consul_cert_file.pem", "CONSUL_CLIENT_CERT"),
            new TlsFile("key_file", "consul_key_file.pem", "CONSUL_CLIENT_KEY"));

    @Override
    public Contribution prestart() throws PluginException, IOException {
      Settings settings = member.uplink().settings();
      Map<String, String> variables = new TreeMap<>();
      boolean relayed = Sidecars.hasOwnNetwork(member.group());
      variables.put(
          "CONSUL_HTTP_ADDR",
          relayed ? "unix://" + member.socket(ConsulSockets.HTTP) : settings.address().toString());
      variables.put("CONSUL_HTTP_TOKEN", member.token().orElse(""));
      variables.put("CONSUL_NAMESPACE", member.scope().namespace());
      variables.put("CONSUL_PARTITION", member.scope().partition());
      if (settings.address().tls() && settings.sharesTls()) {
        shareTls(settings, variables);
      }
      Contribution.Builder given = Contribution.builder();
      variables.forEach(
          (name, value) -> {
            if (!value.isEmpty() && !member.context().task().env().containsKey(name)) {
              given.variable(name, value);
            }
          });
      return given.build();
    }

    private void shareTls(Settings settings, Map<String, String> variables) throws IOException {
      variables.put("CONSUL_HTTP_SSL", "true");
      variables.put("CONSUL_HTTP_SSL_VERIFY", Boolean.toString(settings.verifiesTls()));
      // A socket's path is no name to check a certificate against.
      variables.put(
          "CONSUL_TLS_SERVER_NAME",
          settings.serverName().isEmpty() ? settings.address().host() : settings.serverName());
      for (TlsFile file : TLS_FILES) {
        Optional<Path> source = settings.file(file.setting());
        if (source.isPresent()) {
          variables.put(
              file.variable(), member.writeSecret(file.name(), Files.readAllBytes(source.get())));
        }
      }
    }
  }
}
