package dev.davit.hook.variables;

import dev.davit.api.PluginException;
import dev.davit.api.records.Changes;
import dev.davit.api.records.Records;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** The cluster's variables, one record each. */
record Variables(Records records, InstantSource clock) {
  /**
   * How a write went.
   *
   * @param variable what was written or, after a conflict, what is there
   */
  record Outcome(boolean conflict, Variable variable) {}

  Optional<Variable> get(Address address) throws PluginException {
    return records.get(address.key()).map(Variable::of);
  }

  /** By namespace, then by path. */
  List<Variable> startingWith(Address prefix) throws PluginException {
    boolean everywhere = prefix.namespace().equals(Address.ANY_NAMESPACE);
    return records.withPrefix(everywhere ? "" : prefix.key()).stream()
        .map(Variable::of)
        .filter(variable -> variable.address().path().startsWith(prefix.path()))
        .toList();
  }

  /** Writes only if the variable has the index to check, which is zero if there is none. */
  Outcome put(Address address, Map<String, String> items, OptionalLong check)
      throws PluginException {
    while (true) {
      long earliest = records.revision() + 1;
      Variable before = current(address);
      if (fails(check, before)) {
        return new Outcome(true, before);
      }
      long now = Instant.EPOCH.until(clock.instant()).toNanos();
      boolean isNew = before.modifyIndex() == 0;
      Variable mine =
          new Variable(
              address,
              items,
              isNew ? earliest : before.createIndex(),
              earliest,
              isNew ? now : before.createTime(),
              now);
      if (records.commit(unchanged(before).put(address.key(), mine.toStored()))) {
        // If another write has followed already, its index must not pass for this one's.
        Variable after = current(address);
        return new Outcome(false, after.toStored().equals(mine.toStored()) ? after : mine);
      }
    }
  }

  Outcome delete(Address address, OptionalLong check) throws PluginException {
    while (true) {
      Variable before = current(address);
      if (fails(check, before)) {
        return new Outcome(true, before);
      }
      if (before.modifyIndex() == 0 || records.commit(unchanged(before).delete(address.key()))) {
        return new Outcome(false, Variable.absent(address));
      }
    }
  }

  private Variable current(Address address) throws PluginException {
    return get(address).orElseGet(() -> Variable.absent(address));
  }

  private static boolean fails(OptionalLong check, Variable found) {
    return check.isPresent() && check.getAsLong() != found.modifyIndex();
  }

  private static Changes unchanged(Variable variable) {
    return Changes.NONE.expect(variable.address().key(), variable.modifyIndex());
  }
}
