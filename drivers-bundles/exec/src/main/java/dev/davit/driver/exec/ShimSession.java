package dev.davit.driver.exec;

import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Kills a shim's processes without its help: those of its session, and their descendants. */
final class ShimSession {
  private ShimSession() {}

  /** Returns when all are dead, the shim too. */
  static void kill(ShimRecord record) throws IOException, InterruptedException {
    Patience patience = new Patience();
    for (List<LinuxProcess> left = members(record); !left.isEmpty(); left = members(record)) {
      for (LinuxProcess process : left) {
        // The shim goes last, since orphans stay in sight only while it adopts them.
        if (process.pid() != record.shimPid() || left.size() == 1) {
          process.kill();
        }
      }
      patience.pause("process " + left.getLast().pid() + " of the task does not die");
    }
  }

  private static List<LinuxProcess> members(ShimRecord record) throws IOException {
    Optional<LinuxProcess> leader = LinuxProcess.of(record.shimPid());
    if (leader.isPresent() && leader.get().started() != record.shimStarted()) {
      // The kernel gives a pid out again only when no session bears it.
      return List.of();
    }
    return ProcessTable.read().families(process -> isMember(process, record)).stream()
        .filter(LinuxProcess::alive)
        .toList();
  }

  private static boolean isMember(LinuxProcess process, ShimRecord record) {
    return process.session() == record.shimPid()
        && process.started() >= record.shimStarted()
        && process.autogroup().equals(record.autogroup());
  }
}
