package dev.davit.lifecycle.runner;

import dev.davit.api.remote.Custody;
import dev.davit.lifecycle.machine.Saved;
import dev.davit.lifecycle.plugins.Broker;
import dev.davit.lifecycle.plugins.PluginFailure;

/** What one remote task asks of the custodian. */
record RemoteCustody(TaskScope scope) {
  Custody claim(String attemptId) throws PluginFailure, InterruptedException {
    return broker().askCustodian(it -> it.claim(custody(attemptId), scope.around().lines()));
  }

  boolean started(String attemptId, Saved handle) throws PluginFailure, InterruptedException {
    return broker()
        .askCustodian(
            it -> {
              it.started(custody(attemptId).withHandle(handle.format(), handle.data()));
              return true;
            });
  }

  boolean mayStop(String attemptId) throws PluginFailure, InterruptedException {
    return broker().askCustodian(it -> it.mayStop(custody(attemptId), scope.around().lines()));
  }

  boolean ended(String attemptId) throws PluginFailure, InterruptedException {
    return broker()
        .askCustodian(
            it -> {
              it.ended(custody(attemptId));
              return true;
            });
  }

  private Custody custody(String attemptId) {
    return Custody.of(scope.runner().assignment(), scope.task(), attemptId);
  }

  private Broker broker() {
    return new Broker(scope.around().roster());
  }
}
