package dev.davit.http.routes;

import dev.davit.http.server.ApiException;
import dev.davit.http.server.Call;
import dev.davit.store.JobKey;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The namespace and region that a call is about. */
final class Scope {
  private static final String DEFAULT = "default";
  private static final Pattern NAMESPACE = Pattern.compile("[a-zA-Z0-9-]{1,128}");

  private Scope() {}

  /** The job in the call's path. */
  static JobKey job(Call call) {
    return new JobKey(namespace(call.text("namespace", DEFAULT)), call.id());
  }

  /** For lists, which take {@code *} for every namespace. */
  static Predicate<JobKey> listed(Call call) {
    String asked = call.text("namespace", DEFAULT);
    if (asked.equals("*")) {
      return _ -> true;
    }
    String namespace = namespace(asked);
    return job -> job.namespace().equals(namespace);
  }

  static String namespace(String name) {
    if (!NAMESPACE.matcher(name).matches()) {
      throw ApiException.badRequest(
          "namespace \"" + name + "\" must be 1 to 128 letters, digits and dashes");
    }
    return name;
  }

  static String otherRegion(String asked, String own) {
    return "no path to region \"" + asked + "\": this agent is in \"" + own + "\"";
  }
}
