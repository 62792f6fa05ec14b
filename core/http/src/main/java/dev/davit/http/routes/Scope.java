package dev.davit.http.routes;

import dev.davit.api.http.Request;
import dev.davit.store.JobKey;
import java.util.function.Predicate;

/** The jobs that a call is about. */
final class Scope {
  private Scope() {}

  /** The job in the call's path. */
  static JobKey job(Request call) {
    return new JobKey(call.namespace(), call.path("id"));
  }

  static Predicate<JobKey> listed(Request call) {
    Predicate<String> namespaces = call.namespaces();
    return job -> namespaces.test(job.namespace());
  }
}
