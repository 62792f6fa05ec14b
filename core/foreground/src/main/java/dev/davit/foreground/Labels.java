package dev.davit.foreground;

import dev.davit.api.job.Group;
import dev.davit.api.job.Job;
import dev.davit.store.AllocationRecord;
import dev.davit.store.TaskEvent;

/** Names things as briefly as their job allows. */
final class Labels {
  private Labels() {}

  /** Such as {@code web}, {@code web[2]} or {@code front.web[2]}. */
  static String task(Job job, AllocationRecord allocation, String task) {
    boolean copies = job.group(allocation.group()).map(Group::count).orElse(1) > 1;
    return (job.groups().size() > 1 ? allocation.group() + "." : "")
        + task
        + (copies ? "[" + allocation.index() + "]" : "");
  }

  static boolean hasOneTask(Job job) {
    return job.groups().stream()
            .mapToLong(group -> (long) group.count() * group.tasks().size())
            .sum()
        == 1;
  }

  static String event(TaskEvent event) {
    return event.message().isEmpty() ? event.type() : event.type() + ": " + event.message();
  }
}
