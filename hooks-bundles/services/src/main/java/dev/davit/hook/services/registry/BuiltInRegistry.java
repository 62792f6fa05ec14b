package dev.davit.hook.services.registry;

import dev.davit.api.Plugin;
import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.extension.Requester;
import dev.davit.api.extension.TemplateAnswer;
import dev.davit.api.extension.TemplateQuery;
import dev.davit.api.extension.TemplateSource;
import dev.davit.api.http.EventTopic;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import dev.davit.api.http.WhileStarted;
import dev.davit.api.services.CheckResult;
import dev.davit.api.services.Registration;
import dev.davit.api.services.ServiceRegistry;
import java.util.List;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** Lists services in the cluster's store, for the API and for templates. */
@Component(service = {Plugin.class, RouteProvider.class})
public final class BuiltInRegistry
    implements Plugin, ServiceRegistry, TemplateSource, RouteProvider {
  private static final String NAME = "nomad";

  /** What it makes when it starts. */
  record Parts(Owners owners, Catalog catalog) {}

  private final WhileStarted<Parts> parts = new WhileStarted<>(NAME);

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public void start(PluginContext context) {
    parts.set(new Parts(new Owners(context), new Catalog(context)));
  }

  @Override
  public void recovered() throws InterruptedException {
    parts.await().owners().recover();
  }

  @Override
  public void detach() {
    parts.clear();
  }

  @Override
  public void register(Registration registration) throws PluginException, InterruptedException {
    parts.await().owners().register(registration);
  }

  @Override
  public void report(CheckResult result) throws PluginException, InterruptedException {
    parts.await().owners().report(result);
  }

  @Override
  public List<CheckResult> awaitChecks(Registration registration, List<CheckResult> seen)
      throws PluginException, InterruptedException {
    return parts.await().owners().awaitChecks(registration.owner(), seen);
  }

  @Override
  public List<Route> routes() {
    return new ServiceRoutes(parts).all();
  }

  @Override
  public List<EventTopic> topics() {
    return List.of(new ServiceTopic(() -> parts.now().map(Parts::catalog)));
  }

  @Override
  public Set<String> functions() {
    return Set.of("nomadService", "nomadServices");
  }

  @Override
  public Data credentials(Requester task) {
    return Data.EMPTY.with("namespace", task.allocation().job().namespace());
  }

  @Override
  public TemplateAnswer fetch(TemplateQuery query) throws PluginException, InterruptedException {
    return new TemplateFunctions(parts.await().catalog()).fetch(query);
  }
}
