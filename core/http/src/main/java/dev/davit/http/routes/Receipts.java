package dev.davit.http.routes;

import dev.davit.api.http.Reply;
import dev.davit.http.wire.Shape;
import dev.davit.scheduler.Scheduler;
import dev.davit.store.Evaluation;
import dev.davit.store.JobVersion;
import dev.davit.store.State;
import dev.davit.store.Store;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.util.Optional;

/** The replies to writes. */
record Receipts(Store store) {
  static Reply written(long revision) {
    return reply(revision, new Shape());
  }

  /** With the evaluation that a client can follow, and {@code more}. */
  Reply evaluated(Scheduler.Receipt receipt, Shape more) {
    Evaluation evaluation = receipt.evaluation();
    State state = store.state();
    Optional<Stored<JobVersion>> version =
        state.get(Table.JOB_VERSIONS, JobVersion.key(evaluation.job(), evaluation.jobVersion()));
    // Clients take an empty id to mean that a job runs nothing itself.
    boolean parent =
        version
            .map(found -> found.value().job())
            .filter(job -> job.isPeriodic() || job.isParameterized())
            .isPresent();
    long created =
        state
            .get(Table.EVALUATIONS, evaluation.id())
            .map(Stored::createIndex)
            .orElse(receipt.revision());
    return reply(
        receipt.revision(),
        more.and("EvalID", parent ? "" : evaluation.id())
            .and("EvalCreateIndex", parent ? 0 : created)
            .and("JobModifyIndex", version.map(Stored::createIndex).orElse(receipt.revision())));
  }

  Reply evaluated(Scheduler.Receipt receipt) {
    return evaluated(receipt, new Shape());
  }

  static Reply reply(long revision, Shape json) {
    return Reply.json(json.and("Index", revision)).withIndex(revision);
  }
}
