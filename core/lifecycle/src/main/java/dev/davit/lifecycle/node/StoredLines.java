package dev.davit.lifecycle.node;

import dev.davit.api.PluginException;
import dev.davit.api.remote.Line;
import dev.davit.api.remote.Lines;
import dev.davit.store.AllocationRecord;
import dev.davit.store.JobKey;
import dev.davit.store.JobVersion;
import dev.davit.store.State;
import dev.davit.store.Store;
import dev.davit.store.StoreException;
import dev.davit.store.Stored;
import dev.davit.store.Table;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Reads lines of allocations off the store. */
record StoredLines(Supplier<Optional<Store>> stores) implements Lines {
  @Override
  public Optional<String> idOf(String allocationId) throws PluginException {
    return state().get(Table.ALLOCATIONS, allocationId).map(found -> found.value().lineId());
  }

  @Override
  public Line find(String namespace, String jobId, String lineId) throws PluginException {
    return find(state(), new JobKey(namespace, jobId), lineId);
  }

  static Line find(State state, JobKey job, String lineId) {
    return new Members(
        state,
        state.filedUnder(Table.ALLOCATIONS, job).stream()
            .filter(stored -> stored.value().lineId().equals(lineId))
            .sorted(Comparator.comparingLong(Stored::createIndex))
            .map(Stored::value)
            .toList());
  }

  State state() throws PluginException {
    try {
      return stores
          .get()
          .orElseThrow(() -> PluginException.recoverable("the store is away"))
          .state();
    } catch (StoreException failure) {
      throw PluginException.recoverable(String.valueOf(failure.getMessage()));
    }
  }

  private record Members(State state, List<AllocationRecord> oldestFirst) implements Line {
    @Override
    public Optional<String> holder() {
      return oldestFirst.reversed().stream()
          .filter(one -> one.desired() == AllocationRecord.Desired.RUN)
          .filter(one -> !state.phaseOf(one).isTerminal())
          .map(AllocationRecord::id)
          .findFirst();
    }

    @Override
    public boolean awaitsHolder() {
      if (oldestFirst.isEmpty()) {
        return false;
      }
      AllocationRecord last = oldestFirst.getLast();
      return last.lineage().leavesItsNode()
          && last.lineage().nextId().isEmpty()
          && isSlotWanted(last);
    }

    private boolean isSlotWanted(AllocationRecord last) {
      JobVersion latest = state.latestVersion(last.job()).map(Stored::value).orElse(null);
      if (latest == null
          || latest.stopped()
          || latest.job().runsOnEveryNode()
          || last.jobVersion() < state.job(last.job()).orElseThrow().value().firstVersion()) {
        return false;
      }
      if (last.rollout().canary()) {
        return state
            .get(Table.DEPLOYMENTS, last.rollout().deploymentId())
            .filter(deployment -> deployment.value().status().isActive())
            .isPresent();
      }
      return latest.job().group(last.group()).filter(it -> last.index() < it.count()).isPresent();
    }

    @Override
    public boolean isAttendedBy(String allocationId) {
      return oldestFirst.stream()
          .filter(one -> one.id().equals(allocationId))
          .filter(one -> !state.reportedPhaseOf(one.id()).isTerminal())
          .anyMatch(one -> state.isUp(one.nodeId()));
    }
  }
}
