package dev.davit.hook.services.registry;

import dev.davit.api.PluginException;
import dev.davit.api.cluster.AllocationSummary;
import dev.davit.api.data.Data;
import dev.davit.api.http.ApiException;
import dev.davit.api.http.Reply;
import dev.davit.api.http.Request;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.api.http.WhileStarted;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Nomad's routes for services and their checks. */
record ServiceRoutes(WhileStarted<BuiltInRegistry.Parts> parts) {
  private static final Pattern CHOICE = Pattern.compile("(\\d{1,9})\\|(.+)", Pattern.DOTALL);
  private static final String CHECKS = "Where an allocation's checks stand";

  List<Route> all() {
    return List.of(
        Route.get("/v1/services", Role.READ, "Lists services and their tags", this::names)
            .taking("prefix", "filter")
            .blocking(),
        Route.get("/v1/service/{name}", Role.READ, "Lists a service's instances", this::instances)
            .taking("all", "choose", "filter")
            .blocking()
            .paged(),
        Route.delete(
            "/v1/service/{name}/{id...}", Role.SUBMIT, "Unlists an instance", this::delete),
        Route.get("/v1/job/{id...}/services", Role.READ, "Lists a job's services", this::ofJob)
            .blocking(),
        Route.get(
                "/v1/allocation/{id}/services",
                Role.READ,
                "Lists an allocation's services",
                this::ofAllocation)
            .blocking(),
        Route.get("/v1/allocation/{id}/checks", Role.READ, CHECKS, this::checks)
            .onNodeOfAllocation(),
        Route.get("/v1/client/allocation/{id}/checks", Role.READ, CHECKS, this::checks)
            .onNodeOfAllocation());
  }

  /** Nomad's command looks a name up here with the filter that it means for the instances. */
  private Reply names(Request request) throws PluginException, InterruptedException {
    Predicate<String> visible = request.namespaces();
    String prefix = request.text("prefix", "");
    request.await(this::awaitBeyond);
    Map<String, List<Instance>> byNamespace =
        catalog().in(request.text("namespace", "default")).stream()
            .filter(one -> visible.test(one.namespace()) && one.name().startsWith(prefix))
            .collect(Collectors.groupingBy(Instance::namespace, TreeMap::new, Collectors.toList()));
    return Reply.json(
        byNamespace.entrySet().stream()
            .map(one -> Map.of("Namespace", one.getKey(), "Services", summaries(one.getValue())))
            .toList());
  }

  private static List<Data> summaries(List<Instance> instances) {
    return Catalog.tagsByName(instances).entrySet().stream()
        .map(one -> Data.EMPTY.with("ServiceName", one.getKey()).with("Tags", one.getValue()))
        .toList();
  }

  private Reply instances(Request request) throws PluginException, InterruptedException {
    String namespace = request.namespace();
    String name = request.path("name");
    boolean all = request.flag("all", false);
    String choose = request.text("choose", "");
    Matcher choice = CHOICE.matcher(choose);
    if (!choose.isEmpty() && !choice.matches()) {
      throw request.invalid("choose", "COUNT|KEY");
    }
    request.await(this::awaitBeyond);
    List<Instance> found =
        request.filter(
            all ? catalog().named(namespace, name) : catalog().usable(namespace, name),
            Instance::json);
    return json(
        choose.isEmpty()
            ? request.page(found, Instance::id)
            : Catalog.choose(found, Integer.parseInt(choice.group(1)), choice.group(2)));
  }

  private Reply delete(Request request) throws PluginException, InterruptedException {
    String id = request.path("id");
    Instance instance =
        catalog().named(request.namespace(), request.path("name")).stream()
            .filter(one -> one.id().equals(id))
            .findFirst()
            .orElseThrow(() -> ApiException.notFound("service registration", id));
    catalog().remove(instance);
    return Reply.empty().withIndex(catalog().cluster().revision());
  }

  private Reply ofJob(Request request) throws PluginException, InterruptedException {
    String namespace = request.namespace();
    String job = request.path("id");
    request.await(this::awaitBeyond);
    if (!catalog().cluster().hasJob(namespace, job)) {
      throw ApiException.notFound("job", job);
    }
    return json(catalog().in(namespace).stream().filter(one -> one.jobId().equals(job)).toList());
  }

  private Reply ofAllocation(Request request) throws PluginException, InterruptedException {
    AllocationSummary allocation = allocation(request);
    request.await(this::awaitBeyond);
    return json(
        catalog().in(allocation.namespace()).stream()
            .filter(one -> one.allocationId().equals(allocation.id()))
            .toList());
  }

  private Reply checks(Request request) throws PluginException, InterruptedException {
    return Reply.json(parts.await().owners().checksOf(allocation(request).id()));
  }

  private AllocationSummary allocation(Request request)
      throws PluginException, InterruptedException {
    String id = request.path("id");
    AllocationSummary found =
        catalog()
            .cluster()
            .allocation(id)
            .orElseThrow(() -> ApiException.notFound("allocation", id));
    request.permit(found.namespace());
    return found;
  }

  private static Reply json(List<Instance> instances) {
    return Reply.json(instances.stream().map(Instance::json).toList());
  }

  private long awaitBeyond(long seen, Duration longest) throws InterruptedException {
    try {
      return catalog().cluster().awaitBeyond(seen, longest);
    } catch (PluginException away) {
      throw ApiException.unavailable(String.valueOf(away.getMessage()));
    }
  }

  private Catalog catalog() throws InterruptedException {
    return parts.await().catalog();
  }
}
