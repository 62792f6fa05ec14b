package dev.davit.hook.services;

import dev.davit.api.Backoff;
import dev.davit.api.EventTypes;
import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.hook.HookContext;
import dev.davit.api.services.Registration;
import dev.davit.api.services.ServiceRegistry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What one task or group has asked its registries to list. The wish is saved before it is sent, so
 * whichever instance comes next can send it again, or take it back.
 */
final class Listing {
  /** By provider, since an update can move services from one to another. */
  private static final String WISHES = "wishes";

  private static final String ADVICE =
      "To use the built-in registry, write provider = \"nomad\" in the job's services, or set"
          + " default_service_provider = \"nomad\" for the agent and submit the job again.";

  private final HookContext context;
  private final PluginContext node;
  private final Map<String, Courier> couriers = new HashMap<>();
  private final Standing standing;

  Listing(HookContext context, PluginContext node) {
    this.context = context;
    this.node = node;
    this.standing = new Standing(context);
  }

  /** Holds back a start for as long as the node has no such registry. */
  void awaitRegistry(String provider) throws InterruptedException {
    Backoff backoff = new Backoff();
    for (Optional<String> why = absence(provider); why.isPresent(); why = absence(provider)) {
      String text =
          "The service provider \"%s\" is missing: %s %s"
              .formatted(provider, Standing.sentence(why.get()), ADVICE);
      if (!backoff.hasBegun()) {
        context.emit(EventTypes.WAITING, text);
      }
      context.reportTrouble(text);
      backoff.pause();
    }
    context.reportTrouble("");
  }

  private Optional<String> absence(String provider) throws InterruptedException {
    List<String> said = new ArrayList<>();
    return Calls.failureOf(() -> registry(provider).absence().ifPresent(said::add))
        .or(() -> said.stream().findFirst());
  }

  /** Returns once the registry has had its chance. What it did not take is sent again. */
  void list(Registration registration) throws InterruptedException {
    if (registration.services().isEmpty()) {
      withdraw();
      return;
    }
    standing.hold();
    Data wishes = withdrawn().with(registration.provider(), registration.data());
    save(wishes);
    sendAll();
    var _ = courier(registration).awaitTry();
  }

  /** Returns as {@link #list} does. */
  void withdraw() throws InterruptedException {
    var _ = tryToWithdraw();
  }

  private Optional<String> tryToWithdraw() throws InterruptedException {
    standing.release();
    save(withdrawn());
    sendAll();
    Optional<String> problem = Optional.empty();
    for (Registration wish : wishes()) {
      Optional<String> failure = courier(wish).awaitTry();
      if (failure.isPresent()) {
        problem = Optional.of(wish.provider() + " may still list its services: " + failure.get());
      }
    }
    return problem;
  }

  /** For the hook's end, which the core repeats until this succeeds. */
  void withdrawForGood() throws InterruptedException, PluginException {
    Optional<String> problem = tryToWithdraw();
    if (problem.isPresent()) {
      throw PluginException.recoverable(problem.get());
    }
  }

  /** Leaves the listing as it is, but keeps a deployment from taking it for the new version's. */
  void refuse(String reason) {
    standing.hold();
    context.reportTrouble(Standing.sentence("Its services are not as the job says: " + reason));
  }

  void resume() {
    sendAll();
  }

  private void sendAll() {
    for (Registration wish : wishes()) {
      Courier courier = courier(wish);
      if (!wish.services().isEmpty()) {
        courier.send(wish);
        standing.follow(registry(wish.provider()), wish, courier);
      } else if (!courier.hasDelivered(wish)) {
        courier.send(wish);
      }
    }
  }

  private List<Registration> wishes() {
    Data wishes = context.state().block(WISHES);
    return wishes.keys().stream().map(wishes::block).map(Registration::new).toList();
  }

  private Data withdrawn() {
    Data.Builder wishes = Data.builder();
    wishes().forEach(wish -> wishes.put(wish.provider(), wish.withServices(List.of()).data()));
    return wishes.build();
  }

  private void save(Data wishes) throws InterruptedException {
    if (!wishes.equals(context.state().block(WISHES))) {
      context.save(context.state().with(WISHES, wishes));
    }
  }

  private Courier courier(Registration wish) {
    return couriers.computeIfAbsent(
        wish.provider(), provider -> new Courier(context, registry(provider), wish));
  }

  private ServiceRegistry registry(String provider) {
    return node.extension(ServiceRegistry.class, provider);
  }
}
