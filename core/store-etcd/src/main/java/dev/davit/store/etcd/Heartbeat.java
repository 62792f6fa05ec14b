package dev.davit.store.etcd;

import dev.davit.api.data.Data;
import dev.davit.store.Codec;
import dev.davit.store.Member;
import dev.davit.store.Store.Subscription;
import dev.davit.store.StoreException;
import dev.davit.store.Table;
import dev.davit.store.kv.Lease;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Keeps this agent's lease, and with it its record among the members. */
final class Heartbeat implements Lease, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Heartbeat.class);

  private final Etcd etcd;
  private final EtcdStore store;
  private final Duration ttl;
  private final Member member;
  private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
  private final Thread thread = Thread.ofVirtual().name("heartbeat").unstarted(this::run);
  private volatile long lease;
  private volatile long joined;
  private volatile Instant renewed = Instant.now();
  private volatile boolean held;
  private volatile long heldSince;

  Heartbeat(Etcd etcd, EtcdStore store, Duration ttl, String nodeId, int httpPort) {
    this.etcd = etcd;
    this.store = store;
    this.ttl = ttl;
    this.member = new Member(nodeId, UUID.randomUUID().toString(), httpPort, false);
  }

  /** Returns as a member, having taken the place of this node's last agent. */
  void start() {
    renew();
    thread.start();
  }

  boolean hasStarted() {
    return thread.getState() != Thread.State.NEW;
  }

  private void run() {
    try {
      while (true) {
        Thread.sleep(held ? ttl.dividedBy(3) : Etcd.PAUSE);
        try {
          store.checkWatches();
          renew();
        } catch (StoreException e) {
          LOG.atLevel(held ? Level.WARN : Level.DEBUG)
              .log("Cannot renew this node's lease: {}", e.getMessage());
          setHeld(false);
        }
      }
    } catch (InterruptedException _) {
      LOG.debug("The heartbeat has stopped");
    }
  }

  private void renew() {
    Instant asked = Instant.now();
    if (lease == 0 || !keepAlive()) {
      setHeld(false);
      Data grant = etcd.call("lease/grant", Data.EMPTY.with("TTL", ttl.toSeconds()));
      long granted = Requests.number(grant, "ID");
      joined = write(member, granted);
      lease = granted;
    }
    renewed = asked;
    setHeld(true);
  }

  /** etcd answers for a lease that has ended too, with no time left. */
  private boolean keepAlive() {
    Data answer = etcd.call("lease/keepalive", Data.EMPTY.with("ID", Long.toString(lease)));
    return Requests.number(answer, "TTL") > 0;
  }

  private long write(Member record, long under) {
    String key = Table.MEMBERS.name() + "/" + record.nodeId();
    return store
        .commit(Map.of(), Map.of(key, Codec.encode(record, Table.FORMAT)), Set.of(), under)
        .orElseThrow();
  }

  private void setHeld(boolean now) {
    if (now != held) {
      heldSince = System.nanoTime();
      held = now;
      listeners.forEach(Runnable::run);
    }
  }

  /** For how long no renewal has failed. */
  Duration unbroken() {
    return held ? Duration.ofNanos(System.nanoTime() - heldSince) : Duration.ZERO;
  }

  @Override
  public String nodeId() {
    return member.nodeId();
  }

  @Override
  public String session() {
    return member.session();
  }

  @Override
  public long joined() {
    return joined;
  }

  @Override
  public boolean isHeld() {
    return held;
  }

  @Override
  public Instant renewed() {
    return renewed;
  }

  @Override
  public Subscription watch(Runnable listener) {
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }

  /** For an agent whose record is now another's. */
  void abandon() {
    lease = 0;
    thread.interrupt();
  }

  /**
   * Hands the lead over at once, but leaves the node a whole lease's time in which to come back.
   */
  @Override
  public void close() {
    boolean wasHeld = held;
    thread.interrupt();
    try {
      thread.join();
      if (wasHeld && lease != 0 && keepAlive()) {
        write(new Member(nodeId(), session(), member.httpPort(), true), lease);
      }
    } catch (StoreException e) {
      LOG.debug("The lease will end by itself", e);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
