package dev.davit.hook.consul.registry;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.hook.consul.client.Call;
import dev.davit.hook.consul.client.Consul;
import dev.davit.hook.consul.client.ConsulAgent;
import dev.davit.hook.consul.client.ConsulException;
import dev.davit.hook.consul.client.Names;
import dev.davit.hook.consul.client.Scope;
import dev.davit.wire.Http;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Makes Consul hold what one wish says. The caller has the owner's turn. */
record Convergence(Consul consul, Names names, Wishes wishes) {
  /** A wish with nothing left to do needs no call. */
  boolean isMet(Wish wish, ConsulAgent agent, Listed listed) {
    return wish.retired().isEmpty() && definitions(wish, agent).stream().allMatch(listed::holds);
  }

  List<Data> definitions(Wish wish, ConsulAgent agent) {
    return new Definitions(names, wish.registration(), agent).all();
  }

  /**
   * A service that Consul refuses holds up no other. The first refusal is thrown at the end.
   *
   * @param changed services to write even if they seem to be as wished
   */
  void meet(Wish wish, Predicate<Data> changed)
      throws ConsulException, PluginException, IOException, InterruptedException {
    List<ConsulException> refusals = new ArrayList<>();
    if (!wish.registration().services().isEmpty()) {
      attempt(() -> registerAll(wish, changed, refusals), refusals);
    }
    List<Wish.Entry> left = new ArrayList<>();
    // A proxy goes before its service.
    for (Wish.Entry entry : wish.retired().reversed()) {
      if (!attempt(() -> deregister(entry), refusals)) {
        left.addFirst(entry);
      }
    }
    wishes.put(wish.retiring(left));
    if (!refusals.isEmpty()) {
      throw refusals.getFirst();
    }
  }

  private void registerAll(Wish wish, Predicate<Data> changed, List<ConsulException> refusals)
      throws ConsulException, InterruptedException {
    Optional<ConsulAgent> known = consul.lastDescribed();
    ConsulAgent agent = known.isPresent() ? known.get() : consul.describe();
    Listed listed = Listed.read(consul, wish.scope());
    for (Data definition : definitions(wish, agent)) {
      if (changed.test(definition) || !listed.holds(definition)) {
        attempt(() -> register(definition, wish.scope(), listed), refusals);
      }
    }
  }

  /**
   * With its checks in one call, so it never looks healthy for lack of them. They keep their
   * status.
   */
  private void register(Data definition, Scope scope, Listed listed)
      throws ConsulException, InterruptedException {
    consul.send(Call.put("agent/service/register", definition).in(scope));
    for (String check : listed.surplusChecks(definition)) {
      consul.send(Call.put("agent/check/deregister/" + Http.encode(check), null).in(scope));
    }
  }

  void deregister(Wish.Entry entry) throws ConsulException, InterruptedException {
    try {
      consul.send(
          Call.put("agent/service/deregister/" + Http.encode(entry.id()), null).in(entry.scope()));
    } catch (ConsulException failure) {
      // The status for this is 404 or 500, depending on Consul's version.
      if (!failure.says("Unknown service")) {
        throw failure;
      }
    }
  }

  private interface Step {
    void run() throws ConsulException, InterruptedException;
  }

  /** With Consul away, the steps after it would only wait in vain. */
  private static boolean attempt(Step step, List<ConsulException> refusals)
      throws ConsulException, InterruptedException {
    try {
      step.run();
      return true;
    } catch (ConsulException failure) {
      if (failure.isAway()) {
        throw failure;
      }
      refusals.add(failure);
      return false;
    }
  }
}
