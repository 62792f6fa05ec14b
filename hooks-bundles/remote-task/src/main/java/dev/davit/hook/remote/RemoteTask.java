package dev.davit.hook.remote;

import dev.davit.api.Plugin;
import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.records.Changes;
import dev.davit.api.records.Records;
import dev.davit.api.remote.Custodian;
import dev.davit.api.remote.Custody;
import dev.davit.api.remote.Lines;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/**
 * Keeps a {@link Deed} for each remote task. A node that has been cut off reads an old copy of the
 * store, so it opens a new epoch before it acts. That write fails if another has taken the deed;
 * and once it has succeeded, the copy is new enough to say whether the allocation may go on.
 */
@Component(service = Plugin.class)
public final class RemoteTask implements Plugin, Custodian {
  private volatile @Nullable Records records;

  @Override
  public String name() {
    return "remote-task";
  }

  @Override
  public void start(PluginContext context) {
    records = context.records();
  }

  @Override
  public Custody claim(Custody proposed, Lines lines) throws PluginException {
    String asker = proposed.owner();
    Deed fresh =
        new Deed(proposed, lines.idOf(asker).orElseThrow(RemoteTask::notTheHolder), false, 0);
    while (true) {
      Deed deed = fresh;
      for (Deed other : deeds(Deed.prefix(proposed))) {
        if (other.stopping() || other.isAbandoned(lines)) {
          throw PluginException.recoverable(
              "the remote task of allocation " + other.custody().owner() + " has yet to stop");
        }
        deed = other.key().equals(fresh.key()) ? other : deed;
      }
      if (!deed.mayBeRunBy(asker, lines)) {
        throw notTheHolder();
      }
      Optional<Deed> taken = take(deed, asker);
      if (taken.isPresent() && taken.get().mayBeRunBy(asker, lines)) {
        return taken.get().custody();
      }
    }
  }

  private static PluginException notTheHolder() {
    return PluginException.recoverable("this allocation has been stopped or replaced");
  }

  @Override
  public void started(Custody custody) throws PluginException {
    for (Optional<Deed> deed = find(custody); deed.isPresent(); deed = find(custody)) {
      Custody kept = deed.get().custody();
      if (kept.handleFormat() > 0
          || write(deed.get().with(kept.withHandle(custody.handleFormat(), custody.handle())))) {
        return;
      }
    }
  }

  @Override
  public boolean mayStop(Custody custody, Lines lines) throws PluginException {
    String asker = custody.owner();
    while (true) {
      Deed deed = find(custody).orElse(null);
      // A deed goes only after the intent to stop, so what is left of its attempt is a stray.
      if (deed == null || deed.stopping()) {
        return true;
      }
      if (!deed.mayBeStoppedBy(asker, lines)) {
        return false;
      }
      Optional<Deed> taken = take(deed, asker);
      if (taken.isPresent()
          && taken.get().mayBeStoppedBy(asker, lines)
          && write(taken.get().toStop())) {
        return true;
      }
    }
  }

  @Override
  public void ended(Custody custody) throws PluginException {
    for (Optional<Deed> deed = find(custody); deed.isPresent(); deed = find(custody)) {
      var _ = records().commit(unchanged(deed.get()).delete(deed.get().key()));
    }
  }

  @Override
  public List<Custody> condemn(String driver, Lines lines) throws PluginException {
    List<Custody> condemned = new ArrayList<>();
    for (Deed deed : deeds(driver + "/")) {
      if (deed.isAbandoned(lines) && (deed.stopping() || write(deed.toStop()))) {
        condemned.add(deed.custody());
      }
    }
    return List.copyOf(condemned);
  }

  /** Empty if someone else has written the deed, before this or since. */
  private Optional<Deed> take(Deed deed, String allocationId) throws PluginException {
    Deed taken = deed.with(deed.custody().takenBy(allocationId));
    return write(taken)
        ? find(taken.custody()).filter(now -> now.toData().equals(taken.toData()))
        : Optional.empty();
  }

  private boolean write(Deed deed) throws PluginException {
    return records().commit(unchanged(deed).put(deed.key(), deed.toData()));
  }

  private static Changes unchanged(Deed deed) {
    return Changes.NONE.expect(deed.key(), deed.revision());
  }

  private Optional<Deed> find(Custody custody) throws PluginException {
    return deeds(Deed.prefix(custody)).stream()
        .filter(deed -> deed.custody().attemptId().equals(custody.attemptId()))
        .findFirst();
  }

  private List<Deed> deeds(String prefix) throws PluginException {
    return records().withPrefix(prefix).stream().map(Deed::of).toList();
  }

  private Records records() {
    return Objects.requireNonNull(records);
  }
}
