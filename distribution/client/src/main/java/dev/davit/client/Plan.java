package dev.davit.client;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What submitting a job would do. */
public final class Plan extends Document {
  /** A view of this JSON. */
  public Plan(Json json) {
    super(json);
  }

  /** How the job differs from its latest version. */
  public Diff diff() {
    return new Diff(json().get("Diff"));
  }

  /** The groups that would not all be placed. */
  public Map<String, Shortage> shortages() {
    return json().get("FailedTGAllocs").mapMembers(Shortage::new);
  }

  /** For {@link RegisterOptions#checkIndex}, to submit only what was planned. */
  public long jobModifyIndex() {
    return json().get("JobModifyIndex").asLong();
  }

  /** When a periodic job would launch next. */
  public Optional<Instant> nextLaunch() {
    return json().get("NextPeriodicLaunch").asTime();
  }

  /** Text for the user, or empty. */
  public String warnings() {
    return json().get("Warnings").asText();
  }

  /** Whether any allocation would be created or stopped. A change in place does neither. */
  public boolean createsOrStopsAllocations() {
    List<String> changes = List.of("Place", "Stop", "Migrate", "DestructiveUpdate", "Canary");
    return json().get("Annotations").get("DesiredTGUpdates").members().values().stream()
        .anyMatch(group -> changes.stream().anyMatch(change -> group.get(change).asLong() > 0));
  }
}
