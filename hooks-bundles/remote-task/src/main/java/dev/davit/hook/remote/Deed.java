package dev.davit.hook.remote;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.records.Entry;
import dev.davit.api.remote.Custody;
import dev.davit.api.remote.Line;
import dev.davit.api.remote.Lines;
import java.util.Optional;

/**
 * The record of one remote task: at most one for each task of a line.
 *
 * @param stopping the intent to stop, which is never taken back
 * @param revision the one at which it was read, on which any write of it depends; zero if it is new
 */
record Deed(Custody custody, String lineId, boolean stopping, long revision) {
  static Deed of(Entry entry) {
    Data value = entry.value();
    return new Deed(
        new Custody(value.block("custody")),
        value.text("line"),
        value.text("intent").equals("stop"),
        entry.modifyIndex());
  }

  /** What the keys of all lines with this allocation name and task start with. */
  static String prefix(Custody custody) {
    return String.join(
        "/", custody.driver(), custody.namespace(), custody.allocationName(), custody.task(), "");
  }

  String key() {
    return prefix(custody) + lineId + (custody.passesOn() ? "" : "/" + custody.owner());
  }

  Data toData() {
    return Data.builder()
        .put("custody", custody.data())
        .put("line", lineId)
        .put("intent", stopping ? "stop" : "run")
        .build();
  }

  Deed with(Custody changed) {
    return new Deed(changed, lineId, stopping, revision);
  }

  Deed toStop() {
    return new Deed(custody, lineId, true, revision);
  }

  boolean mayBeRunBy(String allocationId, Lines lines) throws PluginException {
    Line line = line(lines);
    return custody.passesOn()
        ? line.holder().equals(Optional.of(allocationId))
        : line.isAttendedBy(allocationId);
  }

  boolean mayBeStoppedBy(String allocationId, Lines lines) throws PluginException {
    return mayBeRunBy(allocationId, lines)
        || (custody.owner().equals(allocationId) && !hasHeir(line(lines)));
  }

  /** Whether it has to end, and its owner cannot see to that. */
  boolean isAbandoned(Lines lines) throws PluginException {
    Line line = line(lines);
    return !line.isAttendedBy(custody.owner()) && (stopping || !hasHeir(line));
  }

  private boolean hasHeir(Line line) {
    return custody.passesOn() && (line.holder().isPresent() || line.awaitsHolder());
  }

  private Line line(Lines lines) throws PluginException {
    return lines.find(custody.namespace(), custody.jobId(), lineId);
  }
}
