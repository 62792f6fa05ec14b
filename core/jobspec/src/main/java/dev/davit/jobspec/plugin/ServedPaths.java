package dev.davit.jobspec.plugin;

import dev.davit.api.data.Data;
import dev.davit.api.job.Group;
import dev.davit.api.job.Job;
import dev.davit.api.job.Task;
import dev.davit.hcl.Suggestions;
import dev.davit.jobspec.schema.Field;
import dev.davit.jobspec.schema.GroupSchema;
import dev.davit.jobspec.schema.JobSchema;
import dev.davit.jobspec.schema.Shape;
import dev.davit.jobspec.schema.TaskSchema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The paths in a descriptor's {@code serves}: job, group or task, then field names, with dots. */
final class ServedPaths {
  private static final Map<String, Shape> SCOPES =
      Map.of("job", JobSchema.JOB, "group", GroupSchema.GROUP, "task", TaskSchema.TASK);

  /** Every start of a task looks at every served path. The schema bounds their number. */
  private static final Map<String, List<String>> NAMES = new ConcurrentHashMap<>();

  private ServedPaths() {}

  /** Why a path names nothing, if so. */
  static Optional<String> mistake(String path) {
    List<String> names = List.of(path.split("\\.", -1));
    Shape scope = SCOPES.get(names.getFirst());
    if (scope == null || names.size() == 1) {
      return Optional.of("It must start with \"job.\", \"group.\" or \"task.\".");
    }
    List<Field> fields = scope.fields();
    for (String name : names.subList(1, names.size())) {
      List<Field> known =
          fields.stream()
              .filter(field -> !field.json().isEmpty() && !SCOPES.containsKey(field.name()))
              .toList();
      Optional<Field> found = known.stream().filter(field -> field.name().equals(name)).findFirst();
      if (found.isEmpty()) {
        return Optional.of(
            "There is no \""
                + name
                + "\" there."
                + Suggestions.didYouMean(name, known.stream().map(Field::name).toList()));
      }
      fields = found.get().kind().isNested() ? found.get().shape().fields() : List.of();
    }
    return Optional.empty();
  }

  static boolean isUsed(String path, Job job, Group group, Task task) {
    List<String> names = NAMES.computeIfAbsent(path, _ -> List.of(path.split("\\.", -1)));
    List<String> rest = names.subList(1, names.size());
    return switch (names.getFirst()) {
      case "job" -> isUsed(JobSchema.JOB, job.data(), rest);
      case "group" -> isUsed(GroupSchema.GROUP, group.data(), rest);
      default -> isUsed(TaskSchema.TASK, task.data(), rest);
    };
  }

  private static boolean isUsed(Shape shape, Data data, List<String> names) {
    Field field = shape.field(names.getFirst());
    if (names.size() == 1) {
      return field.matters(data.get(field.name()));
    }
    for (Data block : data.blocks(field.name())) {
      if (isUsed(field.shape(), block, names.subList(1, names.size()))) {
        return true;
      }
    }
    return false;
  }
}
