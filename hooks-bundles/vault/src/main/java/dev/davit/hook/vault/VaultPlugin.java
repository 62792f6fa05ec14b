package dev.davit.hook.vault;

import dev.davit.api.Allocation;
import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.extension.IdentityIssuer;
import dev.davit.api.extension.Requester;
import dev.davit.api.extension.TemplateAnswer;
import dev.davit.api.extension.TemplateQuery;
import dev.davit.api.extension.TemplateSource;
import dev.davit.api.hook.Stage;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.api.job.Task;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** The hook behind a task's {@code vault} block, and the source of {@code secret} and its kin. */
@Component(service = TaskHookFactory.class)
public final class VaultPlugin implements TaskHookFactory, TemplateSource {
  private record Started(PluginContext node, Settings settings, VaultClient client) {}

  private volatile @Nullable Started started;

  @Override
  public String name() {
    return "vault";
  }

  @Override
  public Stage stage() {
    return Stage.CREDENTIALS;
  }

  @Override
  public Set<String> after() {
    return Set.of(IdentityIssuer.PLUGIN);
  }

  @Override
  public void start(PluginContext node) throws PluginException {
    Settings settings = Settings.read(node.settings(), System.getenv());
    VaultClient client = new VaultClient(settings);
    started = new Started(node, settings, client);
    if (!settings.isEnabled()) {
      node.reportUnavailable(
          "no Vault is configured. That takes `davit agent` with vault { enabled = true } and an"
              + " address; `davit run` reads no configuration");
    } else if (settings.hasToken()) {
      node.spawn("vault-agent-token", new AgentToken(client, settings)::keepRenewed);
    }
  }

  @Override
  public void detach() throws InterruptedException {
    Started last = started;
    if (last != null) {
      last.client().close();
    }
  }

  @Override
  public boolean appliesTo(Allocation allocation, Task task) {
    return task.data().has("vault");
  }

  @Override
  public TaskHook create(TaskContext task) {
    Started now = Objects.requireNonNull(started);
    Leases leases = new Leases(now.node().clock(), now.settings().checkInterval());
    Login login = new Login(now.node(), now.settings(), now.client());
    return new TokenHook(task, new Tokens(now.client(), login, leases), leases);
  }

  @Override
  public Set<String> functions() {
    return SecretCall.FUNCTIONS;
  }

  @Override
  public Data credentials(Requester task) {
    return task.shared(Access.KEY).map(Access::data).orElse(Data.EMPTY);
  }

  @Override
  public TemplateAnswer fetch(TemplateQuery query) throws PluginException, InterruptedException {
    Started now = Objects.requireNonNull(started);
    Leases leases = new Leases(now.node().clock(), now.settings().checkInterval());
    return new SecretWatch(now.client(), leases, query).next();
  }
}
