package dev.davit.hook.network;

import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.driver.GroupNetwork;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;

/**
 * Keeps a task in its group's network. The namespace can be lost while the group lives, as when a
 * container engine restarts: the next task to start has another made, and the others follow it.
 */
final class MemberHook implements TaskHook {
  private static final String JOINED = "joined";

  private final TaskContext context;
  private final Networks networks;
  private boolean watching;
  private String following = "";

  MemberHook(TaskContext context, Networks networks) {
    this.context = context;
    this.networks = networks;
  }

  @Override
  public Contribution prestart() throws Exception {
    GroupHook group = networks.groups().get(context.allocation().id());
    if (group == null) {
      throw PluginException.recoverable("the group's network has not been resumed yet");
    }
    GroupNetwork network = group.readyFor(context.task().driver());
    context.save(Data.EMPTY.with(JOINED, Connection.editionOf(network)));
    return Contribution.NONE;
  }

  @Override
  public void poststart() {
    watch();
  }

  @Override
  public void resume() {
    watch();
  }

  private void watch() {
    follow();
    if (!watching) {
      watching = true;
      context.spawn("network", this::followChanges);
    }
  }

  private void followChanges() throws InterruptedException {
    for (long seen = context.awaitSharing(0); ; seen = context.awaitSharing(seen)) {
      follow();
    }
  }

  private synchronized void follow() {
    String current = context.shared(GroupNetwork.KEY).map(Connection::editionOf).orElse("");
    if (context.isRunning()
        && !current.equals(context.state().text(JOINED))
        && !current.equals(following)) {
      following = current;
      context.restart("The group's network was lost, and has been made anew");
    }
  }
}
