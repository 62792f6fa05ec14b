package dev.davit.hook.variables;

import dev.davit.api.data.Data;
import dev.davit.api.extension.Requester;
import dev.davit.api.job.Job;
import java.util.List;

/** A task of a job, whichever allocation it is in. A launched job counts as its parent. */
record Workload(String namespace, String job, String group, String task) {
  static Workload of(Requester requester) {
    Job job = requester.allocation().job();
    return new Workload(
        job.namespace(),
        job.parentId().isEmpty() ? job.id() : job.parentId(),
        requester.allocation().group().name(),
        requester.task().name());
  }

  static Workload of(Data data) {
    return new Workload(
        data.text("namespace"), data.text("job"), data.text("group"), data.text("task"));
  }

  Data toData() {
    return Data.builder()
        .put("namespace", namespace)
        .put("job", job)
        .put("group", group)
        .put("task", task)
        .build();
  }

  /** Compared part by part, so that a job "a/b" does not own what the group b of the job a does. */
  boolean owns(Address address) {
    List<String> own = List.of("nomad", "jobs", job, group, task);
    List<String> parts = List.of(address.path().split("/", -1));
    return address.namespace().equals(namespace)
        && parts.size() >= 2
        && parts.size() <= own.size()
        && parts.equals(own.subList(0, parts.size()));
  }
}
