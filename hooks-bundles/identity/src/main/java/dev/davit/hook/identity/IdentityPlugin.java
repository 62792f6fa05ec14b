package dev.davit.hook.identity;

import dev.davit.api.Allocation;
import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.extension.IdentityIssuer;
import dev.davit.api.extension.IdentityRequest;
import dev.davit.api.extension.IdentityToken;
import dev.davit.api.extension.Requester;
import dev.davit.api.hook.Stage;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import dev.davit.api.http.WhileStarted;
import dev.davit.api.job.Task;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** Gives tasks, and hooks that act for them, signed tokens. Publishes the keys to check them by. */
@Component(service = {TaskHookFactory.class, RouteProvider.class})
public final class IdentityPlugin implements TaskHookFactory, IdentityIssuer, RouteProvider {
  private final WhileStarted<Issuer> forRoutes = new WhileStarted<>(PLUGIN);
  private volatile @Nullable Issuer issuer;

  @Override
  public String name() {
    return PLUGIN;
  }

  @Override
  public Stage stage() {
    return Stage.CREDENTIALS;
  }

  @Override
  public void start(PluginContext context) throws PluginException {
    Issuer started =
        new Issuer(
            new Keyring(context.records(), context.clock()),
            context.clock(),
            context.node().region(),
            issuerUrl(context.settings().text("oidc_issuer")));
    issuer = started;
    forRoutes.set(started);
  }

  private static Optional<String> issuerUrl(String setting) throws PluginException {
    if (!setting.isEmpty() && !setting.matches("https?://[^/?#@\\s]+(/[^?#\\s]*)?")) {
      throw PluginException.fatal(
          "oidc_issuer must be an http or https URL with no user, query or fragment");
    }
    return Optional.of(setting).filter(url -> !url.isEmpty());
  }

  @Override
  public void detach() {
    forRoutes.clear();
  }

  @Override
  public boolean appliesTo(Allocation allocation, Task task) {
    return !Identity.shownTo(task).isEmpty();
  }

  @Override
  public TaskHook create(TaskContext context) {
    return new IdentityHook(context, Objects.requireNonNull(issuer));
  }

  @Override
  public IdentityToken issue(Requester task, IdentityRequest request) throws PluginException {
    return Objects.requireNonNull(issuer).issue(task, request);
  }

  @Override
  public List<Route> routes() {
    return new KeyRoutes(forRoutes).all();
  }
}
