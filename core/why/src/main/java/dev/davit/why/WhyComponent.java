package dev.davit.why;

import dev.davit.api.data.Data;
import dev.davit.api.http.ApiException;
import dev.davit.api.http.Reply;
import dev.davit.api.http.Request;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import dev.davit.deploy.Deployer;
import dev.davit.lifecycle.LocalNode;
import dev.davit.lifecycle.Plugins;
import dev.davit.store.AllocationRecord;
import dev.davit.store.JobRecord;
import dev.davit.store.State;
import dev.davit.store.Store;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Offers explanations to other bundles, and over HTTP. */
@Component(immediate = true)
public final class WhyComponent implements Explainer, RouteProvider {
  private final Store store;
  private final LocalNode node;
  private final MissingPlugins missing;

  @Activate
  public WhyComponent(
      @Reference Store store,
      @Reference LocalNode node,
      @Reference Plugins plugins,
      @Reference Deployer deployer) {
    this.store = store;
    this.node = node;
    this.missing = new MissingPlugins(plugins, deployer);
  }

  @Override
  public Explanation explain(Subject subject, State state) {
    Map<String, Optional<String>> asked = new HashMap<>();
    Evidence evidence =
        new Evidence(
            state, node, plugin -> asked.computeIfAbsent(plugin, missing::describe), Instant.now());
    return switch (subject) {
      case Subject.OfJob(JobRecord job) -> JobReasons.of(evidence, job).explain();
      case Subject.OfAllocation(AllocationRecord allocation) ->
          new AllocationReasons(evidence, allocation).explain();
    };
  }

  @Override
  public List<Route> routes() {
    return List.of(
        Route.get(
            "/v1/why/{name...}",
            Role.READ,
            "What a job or an allocation waits for, or why it failed",
            this::why));
  }

  private Reply why(Request request) {
    State state = store.state();
    try {
      Subject subject = Subject.named(request.path("name"), state, request.namespaces());
      return Reply.json(json(explain(subject, state))).withIndex(state.revision());
    } catch (NameException e) {
      String message = String.valueOf(e.getMessage());
      throw e.isAmbiguous() ? ApiException.conflict(message) : ApiException.notFound(message);
    }
  }

  private static Data json(Explanation explanation) {
    Subject subject = explanation.subject();
    return Data.builder()
        .put("Kind", subject instanceof Subject.OfJob ? "job" : "allocation")
        .put("ID", subject.id())
        .put("Namespace", subject.key().namespace())
        .put("JobID", subject.key().id())
        .put("Status", explanation.status())
        .put("Summary", explanation.summary())
        .put("Reasons", explanation.reasons().stream().map(WhyComponent::json).toList())
        .put("Text", explanation.text())
        .build();
  }

  private static Data json(Explanation.Reason reason) {
    return Data.builder()
        .put("AllocID", reason.allocationId())
        .put("Task", reason.task())
        .put("Message", reason.message())
        .put("Stderr", reason.stderr())
        .build();
  }
}
