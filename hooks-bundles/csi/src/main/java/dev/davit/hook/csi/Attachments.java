package dev.davit.hook.csi;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The node's journal of attachments. It is apart from the allocations' own state, since they share
 * stagings, and since a release must go on even if an allocation's record has been lost.
 */
final class Attachments {
  private final DataFiles files;
  private final Map<String, Attachment> byKey = new HashMap<>();
  private final Map<String, String> troubles = new HashMap<>();

  Attachments(Path folder) throws IOException {
    files = new DataFiles(folder);
    files.readAll().stream().map(Attachment::new).forEach(one -> byKey.put(one.key(), one));
  }

  synchronized List<Attachment> all() {
    return List.copyOf(byKey.values());
  }

  List<Attachment> of(String allocation) {
    return all().stream().filter(one -> one.claim().allocation().equals(allocation)).toList();
  }

  synchronized Optional<Attachment> get(String key) {
    return Optional.ofNullable(byKey.get(key));
  }

  /** Gives the one that has its key, which is this one unless there was another. */
  synchronized Attachment add(Attachment attachment) throws IOException {
    Attachment known = byKey.get(attachment.key());
    return known == null ? put(attachment) : known;
  }

  synchronized void change(String key, UnaryOperator<Attachment> change) throws IOException {
    Attachment known = byKey.get(key);
    if (known != null && !change.apply(known).equals(known)) {
      put(change.apply(known));
    }
  }

  private Attachment put(Attachment attachment) throws IOException {
    // First, so that a write which is cut short leaves nothing that a release would miss.
    byKey.put(attachment.key(), attachment);
    files.write(attachment.key(), attachment.data());
    return attachment;
  }

  /** Takes the first step beyond the claim, unless the node has all the volumes that it may. */
  synchronized boolean admit(Attachment attachment, Instance plugin) throws IOException {
    Set<String> volumes =
        byKey.values().stream()
            .filter(
                one ->
                    one.plugin().equals(attachment.plugin())
                        && one.hasReached(Attachment.Step.CONTROLLER_PUBLISH))
            .map(Attachment::volumeKey)
            .collect(Collectors.toSet());
    if (!volumes.contains(attachment.volumeKey()) && !plugin.hasRoomBeside(volumes.size())) {
      return false;
    }
    change(attachment.key(), known -> known.at(Attachment.Step.CONTROLLER_PUBLISH));
    return true;
  }

  /** The other attachments of the same volume that rely on this step. */
  List<Attachment> sharing(Attachment attachment, Attachment.Step step) {
    return all().stream()
        .filter(other -> other.hasReached(step) && other.volumeKey().equals(attachment.volumeKey()))
        .filter(other -> !other.key().equals(attachment.key()))
        .toList();
  }

  boolean isShared(Attachment attachment, Attachment.Step step) {
    return !sharing(attachment, step).isEmpty();
  }

  synchronized void remove(String key) throws IOException {
    files.delete(key);
    byKey.remove(key);
    troubles.remove(key);
    notifyAll();
  }

  /** Notes why a release has failed. Returns whether that is news. */
  synchronized boolean report(String key, String trouble) {
    notifyAll();
    return !trouble.equals(troubles.put(key, trouble));
  }

  /** Waits until an allocation has none left. Otherwise says why not, as soon as that is known. */
  synchronized Optional<String> awaitNone(String allocation, Duration longest)
      throws InterruptedException {
    long deadline = System.nanoTime() + longest.toNanos();
    for (List<Attachment> left = of(allocation); !left.isEmpty(); left = of(allocation)) {
      Optional<String> trouble =
          left.stream().flatMap(one -> Stream.ofNullable(troubles.get(one.key()))).findFirst();
      if (trouble.isPresent()) {
        return trouble;
      }
      long time = deadline - System.nanoTime();
      if (time <= 0) {
        return Optional.of(left.getFirst().volume().id() + " is still being released");
      }
      TimeUnit.NANOSECONDS.timedWait(this, time);
    }
    return Optional.empty();
  }
}
