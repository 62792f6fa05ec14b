package dev.davit.lifecycle.plugins;

import dev.davit.api.Node;
import dev.davit.api.cluster.Cluster;
import dev.davit.api.extension.Peer;
import dev.davit.api.records.Records;
import dev.davit.lifecycle.LocalAllocation;
import dev.davit.store.KeyFile;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What the registry needs of the node that it serves. */
public interface PluginHost {
  Node node();

  Map<String, String> options();

  Path stateDirectory(String plugin);

  /** The key for what stays on this node. */
  KeyFile nodeKey();

  InstantSource clock();

  Records records(RunningPlugin plugin);

  /** The highest state format among a plugin's records; zero if none is known. */
  int newestRecordFormat(String plugin);

  Cluster cluster();

  Broker broker();

  Peer peer(String nodeId, String plugin);

  boolean knowsAttempt(String attemptId);

  boolean knowsAllocation(String allocationId);

  Optional<LocalAllocation> allocation(String allocationId);

  /** Everything that depends on a plugin of this name. */
  List<User> usersOf(String plugin);

  /** The set of plugins, or what one of them reports, has changed. */
  void pluginsChanged();

  /** The use of one plugin by a task or an allocation. */
  interface User {
    /** The unfinished tasks that it stands for, as {@code ALLOCATION/TASK}. */
    Set<String> tasks();

    /** Lets a newly started plugin take up the work. Does nothing if it already has. */
    void resume(RunningPlugin plugin) throws PluginFailure, RetiredException, InterruptedException;

    /** Tells the user's tasks that resuming failed, and is being retried. */
    void report(PluginFailure failure);

    /** Ends a trial, keeping what the new plugin saved or going back to the state before it. */
    void concludeTrial(boolean passed);
  }
}
