package dev.davit.hook.consul;

import dev.davit.api.Allocation;
import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.extension.Requester;
import dev.davit.api.extension.TemplateAnswer;
import dev.davit.api.extension.TemplateQuery;
import dev.davit.api.extension.TemplateSource;
import dev.davit.api.hook.Stage;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.api.job.Task;
import dev.davit.api.services.Check;
import dev.davit.api.services.CheckResult;
import dev.davit.api.services.Registration;
import dev.davit.api.services.Service;
import dev.davit.api.services.ServiceRegistry;
import dev.davit.hook.consul.client.Scope;
import dev.davit.hook.consul.client.Settings;
import dev.davit.hook.consul.client.Uplink;
import dev.davit.hook.consul.connect.Sidecars;
import dev.davit.hook.consul.connect.UpstreamVariables;
import dev.davit.hook.consul.registry.Registry;
import dev.davit.hook.consul.template.Functions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** Consul as a registry and a source for templates. Its hook names a group's upstreams. */
@Component(service = TaskHookFactory.class)
public final class ConsulPlugin implements TaskHookFactory, ServiceRegistry, TemplateSource {
  private final Uplink uplink;
  private volatile @Nullable PluginContext node;
  private @Nullable Registry registry;
  private boolean recovered;

  public ConsulPlugin() {
    this(Uplink.OF_BUNDLE);
  }

  ConsulPlugin(Uplink uplink) {
    this.uplink = uplink;
  }

  @Override
  public String name() {
    return "consul";
  }

  @Override
  public Stage stage() {
    return Stage.CREDENTIALS;
  }

  @Override
  public synchronized void start(PluginContext context) throws PluginException, IOException {
    uplink.use(Settings.read(context.settings(), System.getenv()));
    node = context;
    registry = null;
    recovered = false;
    // An agent that does not use Consul loads no more than this.
    if (uplink.settings().isConfigured() || Files.exists(registrations(context))) {
      var _ = registry();
    }
  }

  @Override
  public synchronized void recovered() {
    recovered = true;
    if (registry != null) {
      registry.recovered();
    }
  }

  private static Path registrations(PluginContext context) {
    return context.stateDirectory().resolve("registrations");
  }

  private synchronized Registry registry() throws PluginException, IOException {
    if (registry == null) {
      PluginContext context = Objects.requireNonNull(node);
      registry = new Registry(context, uplink.consul(), registrations(context));
      if (recovered) {
        registry.recovered();
      }
    }
    return registry;
  }

  @Override
  public boolean appliesTo(Allocation allocation, Task task) {
    return allocation.group().data().has("service") && Sidecars.anyIn(allocation.group());
  }

  @Override
  public TaskHook create(TaskContext task) {
    return UpstreamVariables.hook(task);
  }

  @Override
  public Optional<String> absence() throws Exception {
    return registry().absence();
  }

  @Override
  public void register(Registration registration) throws Exception {
    registry().register(registration);
  }

  @Override
  public List<Check> addedChecks(Service service) throws Exception {
    return registry().addedChecks(service);
  }

  @Override
  public void report(CheckResult result) throws Exception {
    registry().report(result);
  }

  @Override
  public List<CheckResult> awaitChecks(Registration registration, List<CheckResult> seen)
      throws Exception {
    return registry().awaitChecks(registration, seen);
  }

  @Override
  public Set<String> functions() {
    return Functions.NAMES;
  }

  @Override
  public Data credentials(Requester task) throws PluginException {
    return Scope.of(task.allocation().group(), task.task(), uplink.settings()).data();
  }

  @Override
  public TemplateAnswer fetch(TemplateQuery query) throws PluginException, InterruptedException {
    return new Functions(uplink.consul()).fetch(query);
  }
}
