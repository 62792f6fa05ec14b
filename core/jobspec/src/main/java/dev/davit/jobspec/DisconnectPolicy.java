package dev.davit.jobspec;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import dev.davit.api.job.Group;
import java.time.Duration;

/** A {@code disconnect} block: what becomes of an allocation whose node is not heard from. */
public final class DisconnectPolicy extends View {
  public DisconnectPolicy(Data data) {
    super(data);
  }

  /** A group's block or, if it has none, what its older attributes say. */
  public static DisconnectPolicy of(Group owner) {
    Data group = owner.data();
    return new DisconnectPolicy(
        group.has("disconnect")
            ? group.block("disconnect")
            : Data.builder()
                .put("lost_after", group.get("max_client_disconnect"))
                .put("stop_on_client_after", group.get("stop_after_client_disconnect"))
                .put("replace", !group.flag("prevent_reschedule_on_lost"))
                .build());
  }

  /** For how long it may still come back; zero if it is lost at once. */
  public Duration lostAfter() {
    return data().duration("lost_after");
  }

  /** When a node that is cut off stops it; zero for never. */
  public Duration stopOnClientAfter() {
    return data().duration("stop_on_client_after");
  }

  public boolean replaces() {
    return !data().has("replace") || data().flag("replace");
  }

  /**
   * Which of the two stays when it comes back to find a replacement: {@code best_score}, {@code
   * keep_original}, {@code keep_replacement} or {@code longest_running}.
   */
  public String reconcile() {
    return data().has("reconcile") ? data().text("reconcile") : "best_score";
  }
}
