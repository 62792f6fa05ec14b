package dev.davit.hook.variables;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.PluginException;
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
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Nomad's variable routes. Whoever can submit a job could read any value, so no less will do. */
record VariableRoutes(WhileStarted<Variables> variables) {
  private static final String ONE = "/v1/var/{path...}";
  private static final int LARGEST = 64 * 1024;

  /** A client may send back what it has read. The agent sets the path, indexes and times. */
  private static final String[] FIELDS = {
    "Namespace", "Items", "Lock", "Path", "CreateIndex", "ModifyIndex", "CreateTime", "ModifyTime"
  };

  /** They come without a value, so they would otherwise pass as unset. */
  private static final String[] LOCKING = {"lock-acquire", "lock-renew", "lock-release"};

  List<Route> all() {
    return List.of(
        Route.get("/v1/vars", Role.READ, "Lists variables, without their items", this::list)
            .taking("prefix")
            .blocking()
            .paged(),
        Route.get(ONE, Role.SUBMIT, "Reads a variable", this::get).blocking(),
        Route.put(ONE, Role.SUBMIT, "Writes a variable", this::put).taking("cas").taking(LOCKING),
        Route.delete(ONE, Role.SUBMIT, "Removes a variable", this::delete).taking("cas"));
  }

  private Reply list(Request request) throws PluginException, InterruptedException {
    Predicate<String> visible = request.namespaces();
    request.await(this::awaitBeyond);
    Address prefix = new Address(request.text("namespace", "default"), request.text("prefix", ""));
    List<Variable> found =
        variables.await().startingWith(prefix).stream()
            .filter(variable -> visible.test(variable.address().namespace()))
            .toList();
    return Reply.json(
        request.page(found, variable -> variable.address().key()).stream()
            .map(Variable::metadata)
            .toList());
  }

  private Reply get(Request request) throws PluginException, InterruptedException {
    Address address = new Address(request.namespace(), request.path("path"));
    request.await((seen, longest) -> awaitChangeOf(address, seen, longest));
    return Reply.json(
        variables
            .await()
            .get(address)
            .orElseThrow(() -> ApiException.notFound("variable not found"))
            .whole());
  }

  private Reply put(Request request) throws PluginException, InterruptedException {
    Data body = request.bodyWith(FIELDS);
    if (body.has("Lock") || Stream.of(LOCKING).anyMatch(name -> !request.texts(name).isEmpty())) {
      throw ApiException.badRequest("variable locks are not supported");
    }
    String namespace =
        body.text("Namespace").isEmpty()
            ? request.namespace()
            : request.permit(body.text("Namespace"));
    Address address = new Address(namespace, request.path("path"));
    Optional<String> refusal = address.refusal();
    if (refusal.isPresent()) {
      throw ApiException.badRequest(refusal.get());
    }
    Variables.Outcome outcome = variables.await().put(address, items(body), check(request));
    return show(outcome);
  }

  private Reply delete(Request request) throws PluginException, InterruptedException {
    Address address = new Address(request.namespace(), request.path("path"));
    Variables started = variables.await();
    Variables.Outcome outcome = started.delete(address, check(request));
    return outcome.conflict()
        ? show(outcome)
        : Reply.empty().withStatus(204).withIndex(started.records().revision());
  }

  private static Reply show(Variables.Outcome outcome) {
    return Reply.json(outcome.variable().whole())
        .withStatus(outcome.conflict() ? 409 : 200)
        .withIndex(outcome.variable().modifyIndex());
  }

  private static Map<String, String> items(Data body) {
    Map<String, String> items = body.textMap("Items");
    if (items.isEmpty()) {
      throw ApiException.badRequest("a variable needs Items");
    }
    int size =
        items.entrySet().stream()
            .mapToInt(item -> (item.getKey() + item.getValue()).getBytes(UTF_8).length)
            .sum();
    if (size > LARGEST) {
      throw ApiException.badRequest(
          "a variable's keys and values are limited to 64 KiB in all, and these have "
              + size
              + " bytes");
    }
    return items;
  }

  private static OptionalLong check(Request request) {
    return request.text("cas", "").isEmpty()
        ? OptionalLong.empty()
        : OptionalLong.of(request.count("cas"));
  }

  /** A variable's index is its own, so other writes do not end the wait, and it can be checked. */
  private long awaitChangeOf(Address address, long seen, Duration longest)
      throws InterruptedException {
    long revision = awaitBeyond(-1, Duration.ZERO);
    long index = indexOf(address);
    if (index > seen) {
      return index;
    }
    awaitBeyond(revision, longest);
    return indexOf(address);
  }

  private long indexOf(Address address) throws InterruptedException {
    try {
      Variables started = variables.await();
      long revision = started.records().revision();
      Optional<Variable> found = started.get(address);
      return found.isPresent() ? found.get().modifyIndex() : revision;
    } catch (PluginException failure) {
      throw ApiException.unavailable(String.valueOf(failure.getMessage()));
    }
  }

  private long awaitBeyond(long seen, Duration longest) throws InterruptedException {
    try {
      return variables.await().records().awaitBeyond(seen, longest);
    } catch (PluginException failure) {
      throw ApiException.unavailable(String.valueOf(failure.getMessage()));
    }
  }
}
