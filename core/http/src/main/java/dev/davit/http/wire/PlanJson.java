package dev.davit.http.wire;

import dev.davit.scheduler.Diff;
import dev.davit.scheduler.Forecast;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a submission would do, and how two versions of a job differ. */
public final class PlanJson {
  private PlanJson() {}

  public static Shape forecast(Forecast forecast, boolean withDiff) {
    Shape updates = Shape.ofEach(forecast.updates(), PlanJson::updates);
    return Shape.of("JobModifyIndex", forecast.checkIndex())
        .and("Diff", withDiff ? job(forecast.diff(), updates) : null)
        .and("Annotations", Shape.of("DesiredTGUpdates", updates).and("PreemptedAllocs", null))
        .and("FailedTGAllocs", EvaluationJson.failures(forecast.unplaced()))
        .and("CreatedEvals", null)
        .and("NextPeriodicLaunch", forecast.nextLaunch().orElse(null));
  }

  public static Shape diff(Diff job) {
    return job(job, new Shape());
  }

  private static Shape updates(Forecast.Updates updates) {
    return Shape.of("Ignore", updates.ignore())
        .and("Place", updates.place())
        .and("Migrate", 0)
        .and("Stop", updates.stop())
        .and("InPlaceUpdate", updates.inPlace())
        .and("DestructiveUpdate", updates.destructive())
        .and("Canary", updates.canary())
        .and("Preemptions", 0);
  }

  private static Shape job(Diff job, Shape updates) {
    return changes(job)
        .and("ID", job.name())
        .and("TaskGroups", each(job.members(), group -> group(group, updates.get(group.name()))));
  }

  private static Shape group(Diff group, @Nullable Object updates) {
    return block(group)
        .and("Tasks", each(group.members(), PlanJson::task))
        .and("Updates", updates instanceof Shape counts ? labelled(counts) : null);
  }

  /** The same counts, under the words that a client prints. */
  private static Shape labelled(Shape counts) {
    Shape labelled =
        Shape.of("ignore", counts.get("Ignore"))
            .and("create", counts.get("Place"))
            .and("destroy", counts.get("Stop"))
            .and("in-place update", counts.get("InPlaceUpdate"))
            .and("create/destroy update", counts.get("DestructiveUpdate"))
            .and("canary", counts.get("Canary"));
    labelled.values().removeIf(Integer.valueOf(0)::equals);
    return labelled;
  }

  private static Shape task(Diff task) {
    return block(task).and("Annotations", task.annotations());
  }

  private static Shape block(Diff block) {
    return changes(block).and("Name", block.name());
  }

  private static Shape changes(Diff diff) {
    return Shape.of("Type", type(diff.type()))
        .and("Fields", each(diff.fields(), PlanJson::field))
        .and("Objects", each(diff.objects(), PlanJson::block));
  }

  private static Shape field(Diff.Field field) {
    return Shape.of("Type", type(field.type()))
        .and("Name", field.name())
        .and("Old", field.before())
        .and("New", field.after())
        .and("Annotations", field.annotations());
  }

  private static String type(Diff.Type type) {
    return type.name().charAt(0) + Shape.word(type).substring(1);
  }

  private static <T> @Nullable List<Shape> each(List<T> items, Function<T, Shape> json) {
    return items.isEmpty() ? null : items.stream().map(json).toList();
  }
}
