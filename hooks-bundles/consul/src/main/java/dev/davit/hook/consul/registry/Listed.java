package dev.davit.hook.consul.registry;

import dev.davit.api.data.Data;
import dev.davit.hook.consul.client.Call;
import dev.davit.hook.consul.client.Consul;
import dev.davit.hook.consul.client.ConsulException;
import dev.davit.hook.consul.client.Scope;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the local Consul holds in one scope: services and checks, each under its id. */
record Listed(Data services, Data checks) {
  private static final Data EVEN_WEIGHTS = Data.of(Map.of("Passing", 1, "Warning", 1));

  static Listed read(Consul consul, Scope scope) throws ConsulException, InterruptedException {
    return new Listed(
        consul.send(Call.get("agent/services").in(scope)).object(), readChecks(consul, scope));
  }

  static Data readChecks(Consul consul, Scope scope) throws ConsulException, InterruptedException {
    return consul.send(Call.get("agent/checks").in(scope)).object();
  }

  /** A check's id changes whenever the check does, so the ids suffice. */
  boolean holds(Data definition) {
    String id = definition.text("ID");
    Data listed = services.block(id);
    return listed.text("Service").equals(definition.text("Name"))
        && listed.text("Kind").equals(definition.text("Kind"))
        && listed.text("Address").equals(definition.text("Address"))
        && listed.number("Port") == definition.number("Port")
        && listed.block("Meta").equals(definition.block("Meta"))
        && listed.flag("EnableTagOverride") == definition.flag("EnableTagOverride")
        && (definition.flag("EnableTagOverride")
            || listed.texts("Tags").equals(definition.texts("Tags")))
        && listed
            .block("Weights")
            .equals(definition.has("Weights") ? definition.block("Weights") : EVEN_WEIGHTS)
        // Consul adds to these.
        && Stream.of("TaggedAddresses", "Connect", "Proxy")
            .allMatch(key -> covers(listed.block(key), definition.block(key)))
        && checksOf(id)
            .equals(
                definition.blocks("Checks").stream()
                    .map(check -> check.text("CheckID"))
                    .collect(Collectors.toSet()));
  }

  private Set<String> checksOf(String serviceId) {
    return checks.keys().stream()
        .filter(id -> checks.block(id).text("ServiceID").equals(serviceId))
        // Others may add checks too, as `consul maint` does.
        .filter(id -> id.contains("_davit-") && !id.startsWith("_service_maintenance:"))
        .collect(Collectors.toSet());
  }

  /** The checks that the service has and should not have. */
  List<String> surplusChecks(Data definition) {
    Set<String> surplus = new TreeSet<>(checksOf(definition.text("ID")));
    definition.blocks("Checks").forEach(check -> surplus.remove(check.text("CheckID")));
    return List.copyOf(surplus);
  }

  private static boolean covers(@Nullable Object listed, @Nullable Object wanted) {
    if (wanted instanceof Data fields) {
      Data has = listed instanceof Data data ? data : Data.EMPTY;
      return fields.keys().stream().allMatch(key -> covers(has.get(key), fields.get(key)));
    } else if (wanted instanceof List<?> items && listed instanceof List<?> has) {
      return items.size() == has.size()
          && IntStream.range(0, items.size()).allMatch(i -> covers(has.get(i), items.get(i)));
    }
    return Objects.equals(listed, wanted);
  }
}
