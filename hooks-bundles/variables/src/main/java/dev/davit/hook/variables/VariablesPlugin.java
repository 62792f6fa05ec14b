package dev.davit.hook.variables;

import dev.davit.api.Plugin;
import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.extension.Requester;
import dev.davit.api.extension.TemplateAnswer;
import dev.davit.api.extension.TemplateQuery;
import dev.davit.api.extension.TemplateSource;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import dev.davit.api.http.WhileStarted;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** Keeps variables, for the API and for templates. */
@Component(service = {Plugin.class, RouteProvider.class})
public final class VariablesPlugin implements Plugin, TemplateSource, RouteProvider {
  private static final String NAME = "variables";

  private final WhileStarted<Variables> forRoutes = new WhileStarted<>(NAME);
  private volatile @Nullable TemplateFunctions functions;

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public void start(PluginContext context) {
    Variables variables = new Variables(context.records(), context.clock());
    functions = new TemplateFunctions(variables, new Access(context.settings().blocks("grant")));
    forRoutes.set(variables);
  }

  @Override
  public void detach() {
    forRoutes.clear();
  }

  @Override
  public List<Route> routes() {
    return new VariableRoutes(forRoutes).all();
  }

  @Override
  public Set<String> functions() {
    return TemplateFunctions.NAMES;
  }

  @Override
  public Data credentials(Requester task) {
    return Workload.of(task).toData();
  }

  @Override
  public TemplateAnswer fetch(TemplateQuery query) throws PluginException, InterruptedException {
    return Objects.requireNonNull(functions).fetch(query);
  }
}
