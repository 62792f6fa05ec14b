package dev.davit.it.releases.sample;

import dev.davit.api.Allocation;
import dev.davit.api.PluginContext;
import dev.davit.api.data.Data;
import dev.davit.api.extension.Requester;
import dev.davit.api.extension.TemplateAnswer;
import dev.davit.api.extension.TemplateQuery;
import dev.davit.api.extension.TemplateSource;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.hook.TaskHookFactory;
import dev.davit.api.http.ApiException;
import dev.davit.api.http.Reply;
import dev.davit.api.http.Request;
import dev.davit.api.http.Role;
import dev.davit.api.http.Route;
import dev.davit.api.http.RouteProvider;
import dev.davit.api.http.WhileStarted;
import dev.davit.api.job.Task;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;

/** Makes {@link StartCounter}s, serves what they have left, and gives templates a function. */
public final class SampleHook implements TaskHookFactory, RouteProvider, TemplateSource {
  private final WhileStarted<PluginContext> started = new WhileStarted<>(name());
  private volatile PluginContext node;

  @Override
  public String name() {
    return "sample";
  }

  @Override
  public Set<String> after() {
    return Set.of("template");
  }

  @Override
  public void start(PluginContext context) {
    node = context;
    started.set(context);
  }

  @Override
  public void detach() {
    started.clear();
  }

  @Override
  public boolean appliesTo(Allocation allocation, Task task) {
    return task.hookConfig(name()).isPresent();
  }

  @Override
  public TaskHook create(TaskContext context) {
    return new StartCounter(node, context);
  }

  @Override
  public List<Route> routes() {
    return List.of(
        Route.get("/v1/sample/record/{id}", Role.READ, "Show a record", this::record),
        Route.get("/v1/sample/file/{id}", Role.SUBMIT, "Show a sealed file", this::file));
  }

  private Reply record(Request request) throws Exception {
    String id = request.path("id");
    return Reply.json(
        started
            .await()
            .records()
            .get(id)
            .orElseThrow(() -> ApiException.notFound("record", id))
            .value());
  }

  private Reply file(Request request) throws Exception {
    PluginContext context = started.await();
    String id = request.path("id");
    if (!context.knowsAllocation(id)) {
      throw ApiException.notFound("allocation", id);
    }
    byte[] sealed = Files.readAllBytes(context.stateDirectory().resolve(id));
    return Reply.text(new String(context.unseal(sealed).orElseThrow(), StandardCharsets.UTF_8));
  }

  @Override
  public Set<String> functions() {
    return Set.of("motto");
  }

  @Override
  public Data credentials(Requester task) {
    return Data.EMPTY.with("namespace", task.allocation().job().namespace());
  }

  @Override
  public TemplateAnswer fetch(TemplateQuery query) throws InterruptedException {
    if (query.previous().isPresent()) {
      Thread.sleep(Long.MAX_VALUE); // It never changes.
    }
    return TemplateAnswer.of(node.settings().text("motto"));
  }
}
