package dev.davit.jobspec.codec;

import dev.davit.jobspec.schema.JobSchema;
import dev.davit.jobspec.schema.PolicySchema;
import dev.davit.jobspec.schema.Shape;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields of Nomad's JSON that record what became of a job, and are no part of it. */
final class ServerFields {
  private static final List<String> TEXTS =
      List.of(
          "Status",
          "StatusDescription",
          "ParentID",
          "NomadTokenID",
          "ConsulNamespace",
          "VaultNamespace");
  private static final List<String> FLAGS = List.of("Stop", "Stable", "Dispatched");
  private static final List<String> NUMBERS =
      List.of("Version", "CreateIndex", "ModifyIndex", "JobModifyIndex");
  private static final List<String> NULLS =
      List.of("SubmitTime", "Payload", "DispatchIdempotencyToken", "VersionTag");
  private static final List<String> OF_SCALING =
      List.of("ID", "Namespace", "Target", "CreateIndex", "ModifyIndex");

  private ServerFields() {}

  static boolean includes(Shape shape, String name) {
    if (shape.equals(JobSchema.JOB)) {
      return has(TEXTS, name) || has(FLAGS, name) || has(NUMBERS, name) || has(NULLS, name);
    }
    return (shape.equals(PolicySchema.GROUP_SCALING) || shape.equals(PolicySchema.TASK_SCALING))
        && has(OF_SCALING, name);
  }

  /** Whether whoever sets this field expects an effect, rather than echoing a server's answer. */
  static boolean asksForSomething(String name) {
    return has(List.of("Payload", "VersionTag", "ConsulNamespace", "VaultNamespace"), name);
  }

  static void addZeros(Map<String, @Nullable Object> job) {
    TEXTS.forEach(name -> job.put(name, ""));
    FLAGS.forEach(name -> job.put(name, false));
    NUMBERS.forEach(name -> job.put(name, 0L));
    NULLS.forEach(name -> job.put(name, null));
  }

  private static boolean has(List<String> names, String name) {
    return names.stream().anyMatch(name::equalsIgnoreCase);
  }
}
