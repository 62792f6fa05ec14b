package dev.davit.deploy.service;

import dev.davit.api.data.Data;
import dev.davit.api.http.ApiException;
import dev.davit.api.http.Reply;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import dev.davit.deploy.BundleStatus;
import dev.davit.deploy.Deployer;
import dev.davit.lifecycle.RefusedException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The bundles of this agent in the HTTP API. */
@Component
public final class BundleRoutes implements RouteProvider {
  private static final long LARGEST_JAR = 512L << 20;

  private final Deployer deployer;

  @Activate
  public BundleRoutes(@Reference Deployer deployer) {
    this.deployer = deployer;
  }

  @Override
  public List<Route> routes() {
    return Stream.of(
            Route.get(
                "/v1/bundles",
                Role.READ,
                "List this agent's bundles, and the deployed files that do not run",
                _ -> Reply.json(deployer.list().stream().map(BundleRoutes::toJson).toList())),
            Route.put(
                "/v1/bundles",
                Role.ADMIN,
                "Deploy the jar in the body",
                refusing(
                    request -> Reply.json(toJson(deployer.install(request.stream(LARGEST_JAR)))))),
            Route.delete(
                "/v1/bundle/{name}",
                Role.ADMIN,
                "Remove a deployed bundle or file",
                refusing(
                    request -> {
                      deployer.remove(known(request.path("name")));
                      return Reply.json(Map.of());
                    })),
            Route.put(
                "/v1/bundle/{name}/rollback",
                Role.ADMIN,
                "Go back to the version of a bundle that ran before",
                refusing(
                    request -> Reply.json(toJson(deployer.rollback(known(request.path("name"))))))))
        .map(Route::onChosenNode)
        .toList();
  }

  private String known(String name) {
    if (deployer.list().stream()
        .noneMatch(bundle -> bundle.symbolicName().equals(name) || bundle.file().equals(name))) {
      throw ApiException.notFound("bundle", name);
    }
    return name;
  }

  private static Route.Handler refusing(Route.Handler handler) {
    return request -> {
      try {
        return handler.handle(request);
      } catch (RefusedException refused) {
        throw ApiException.conflict(String.valueOf(refused.getMessage()));
      }
    };
  }

  private static Data toJson(BundleStatus bundle) {
    return Data.builder()
        .put("SymbolicName", bundle.symbolicName())
        .put("Version", bundle.version())
        .put("State", bundle.state().name())
        .put("Provides", bundle.provides())
        .put("Tasks", bundle.tasks())
        .put("Error", bundle.error())
        .put("Origin", bundle.origin().name().toLowerCase(Locale.ROOT).replace('_', '-'))
        .put("File", bundle.file())
        .put("SHA256", bundle.sha256())
        .build();
  }
}
