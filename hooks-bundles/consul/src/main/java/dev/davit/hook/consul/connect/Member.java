package dev.davit.hook.consul.connect;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.Backoff;
import dev.davit.api.EventTypes;
import dev.davit.api.Node;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.job.Group;
import dev.davit.api.services.Registration;
import dev.davit.api.services.Service;
import dev.davit.hook.consul.client.Consul;
import dev.davit.hook.consul.client.ConsulException;
import dev.davit.hook.consul.client.Scope;
import dev.davit.hook.consul.client.Uplink;
import java.io.IOException;
import java.util.Optional;

/** A task that is the proxy or the native member of a service in the mesh. */
record Member(TaskContext context, Node node, Uplink uplink) {
  static final int READABLE = 0644;

  /** The most bytes in the path of a Unix socket. */
  private static final int LONGEST_SOCKET_PATH = 107;

  interface Question<T> {
    T ask(Consul consul) throws ConsulException, InterruptedException;
  }

  Group group() {
    return context.allocation().group();
  }

  /** As written, with its references. */
  Data service() {
    return Sidecars.serviceOf(group(), context.task()).orElseThrow();
  }

  /** The same service as it is registered. */
  Service registered() throws InterruptedException {
    int index = group().data().blocks("service").indexOf(service());
    return context.awaitShared(Registration.OF_GROUP).services().get(index);
  }

  Scope scope() throws PluginException {
    return Scope.of(group().data().block("consul"), uplink.settings());
  }

  /** Empty if Consul has no ACLs. */
  Optional<String> token() {
    return context.shared(ServiceToken.KEY).map(ServiceToken::secret);
  }

  /** Gives the file's path as the task sees it. The folder is what keeps others out. */
  String writeSecret(String name, byte[] content) throws IOException {
    context.taskDirectory().write("secrets/" + name, content, READABLE);
    return context.environment().interpolate("${NOMAD_SECRETS_DIR}/") + name;
  }

  /** One of {@link ConsulSockets}, as the task sees it. */
  String socket(String name) {
    String path = context.environment().interpolate("${NOMAD_ALLOC_DIR}/tmp/") + name;
    return path.getBytes(UTF_8).length > LONGEST_SOCKET_PATH ? "../alloc/tmp/" + name : path;
  }

  /** For a prestart: asks until Consul answers, and says what the task waits for. */
  <T> T patiently(String what, Question<T> question) throws PluginException, InterruptedException {
    Backoff backoff = new Backoff();
    String told = "";
    while (true) {
      try {
        return question.ask(uplink.consul());
      } catch (ConsulException failure) {
        if (backoff.hasBegun() && !failure.reason().equals(told)) {
          told = failure.reason();
          context.emit(EventTypes.WAITING, "Waiting for " + what + ": " + told);
        }
        backoff.pause();
      }
    }
  }
}
