package dev.davit.http.routes;

import dev.davit.api.data.Data;
import dev.davit.api.http.ApiException;
import dev.davit.api.http.Request;
import dev.davit.http.server.Filter;
import dev.davit.http.wire.Shape;
import dev.davit.store.JobKey;
import dev.davit.store.JobRecord;
import dev.davit.store.State;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds what a call is about, within the namespaces of its caller. */
final class Scope {
  private Scope() {}

  /** The job in the call's path. */
  static JobKey job(Request call) {
    return new JobKey(call.namespace(), call.path("id"));
  }

  /** The job in the path of a write, whose body may name its namespace and repeat its id. */
  static JobKey job(Request call, Data body) {
    requireSame(call, body, "JobID");
    return new JobKey(namespace(call, body, "default"), call.path("id"));
  }

  static String namespace(Request call, Data body, String fallback) {
    String inBody = body.text("Namespace");
    return call.permit(call.text("namespace", inBody.isEmpty() ? fallback : inBody));
  }

  /** The body of a write. Go's clients add the region and the namespace to each. */
  static Data body(Request call, String... fields) {
    return call.bodyWith(
        Stream.concat(Stream.of(fields), Stream.of("Namespace", "Region", "SecretID"))
            .toArray(String[]::new));
  }

  static void requireSame(Request call, Data body, String field) {
    String named = body.text(field);
    if (!named.isEmpty() && !call.path("id").isEmpty() && !named.equals(call.path("id"))) {
      throw ApiException.badRequest(
          "%s is \"%s\", but the path names \"%s\"".formatted(field, named, call.path("id")));
    }
  }

  static Stored<JobRecord> head(Request call, State state) {
    return state.job(job(call)).orElseThrow(() -> ApiException.notFound("job", call.path("id")));
  }

  /** The record whose id is in the call's path. An id needs no namespace to find it. */
  static <T> Stored<T> record(
      Request call, State state, Table<T> table, String kind, Function<T, JobKey> job) {
    String id = call.path("id");
    Stored<T> found = state.get(table, id).orElseThrow(() -> ApiException.notFound(kind, id));
    call.permit(job.apply(found.value()).namespace());
    return found;
  }

  /** The page of a table that the call's namespace, prefix and filter ask for. */
  static <T> Stream<Shape> list(
      Request call,
      State state,
      Table<T> table,
      Function<T, JobKey> job,
      Function<Stored<T>, Shape> json) {
    Predicate<String> namespaces = call.namespaces();
    List<Stored<T>> records =
        state.withPrefix(table, call.text("prefix", "")).stream()
            .filter(stored -> namespaces.test(job.apply(stored.value()).namespace()))
            .toList();
    return page(call, records, table.key(), json);
  }

  static <T> Stream<Shape> page(
      Request call,
      List<Stored<T>> records,
      Function<T, String> key,
      Function<Stored<T>, Shape> json) {
    return call
        .page(Filter.apply(call, records, json), stored -> key.apply(stored.value()))
        .stream()
        .map(json);
  }
}
