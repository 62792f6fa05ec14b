package dev.davit.store.internal;

import dev.davit.store.Change;
import dev.davit.store.Member;
import dev.davit.store.Membership;
import dev.davit.store.State;
import dev.davit.store.Store.Subscription;
import dev.davit.store.StoreException;
import dev.davit.store.Table;
import dev.davit.store.Transaction;
import dev.davit.store.kv.Lease;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** Reads from the members' records, and from this agent's lease, whether it leads. */
final class Election implements Membership, AutoCloseable {
  private final Mirror mirror;
  private final Optional<Lease> lease;
  private final List<Consumer<Boolean>> listeners = new CopyOnWriteArrayList<>();
  private final Optional<Subscription> leaseWatch;
  private volatile boolean leading;

  Election(Mirror mirror, Optional<Lease> lease) {
    this.mirror = mirror;
    this.lease = lease;
    this.leading = lease.isEmpty();
    this.leaseWatch = lease.map(held -> held.watch(this::review));
  }

  /** Hears of every change to the store. */
  void changed(Change change) {
    if (!change.keys(Table.MEMBERS).isEmpty()) {
      review();
    }
  }

  /** Under the mirror's lock, so that a listener may start a watch of the store. */
  private void review() {
    synchronized (mirror) {
      boolean now = leadsIn(mirror.state());
      if (now != leading) {
        leading = now;
        listeners.forEach(listener -> listener.accept(now));
      }
    }
  }

  private boolean leadsIn(State state) {
    return lease
        .map(
            own ->
                own.isHeld()
                    // An older state may show it leading under a lease that has ended.
                    && state.revision() >= own.joined()
                    && state.leader().map(Member::session).orElse("").equals(own.session()))
        .orElse(true);
  }

  @Override
  public boolean isShared() {
    return lease.isPresent();
  }

  @Override
  public boolean leads() {
    return leading;
  }

  @Override
  public Subscription watch(Consumer<Boolean> listener) {
    synchronized (mirror) {
      listeners.add(listener);
      listener.accept(leading);
    }
    return () -> listeners.remove(listener);
  }

  @Override
  public void fence(Transaction transaction) {
    if (!leadsIn(transaction.state())) {
      throw new StoreException("this agent no longer leads the cluster", null);
    }
    // While its record is unchanged, no other can have become older.
    lease.ifPresent(own -> transaction.require(Table.MEMBERS, own.nodeId()));
  }

  @Override
  public Optional<Instant> renewed() {
    return lease.map(Lease::renewed);
  }

  @Override
  public void close() {
    leaseWatch.ifPresent(Subscription::close);
  }
}
