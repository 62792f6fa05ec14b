package dev.davit.hook.services;

import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.hook.AllocationContext;
import dev.davit.api.hook.AllocationHook;
import dev.davit.api.job.Task;
import dev.davit.api.services.Registration;
import java.util.Set;
import java.util.TreeSet;

/** The services of one allocation's group. */
final class GroupHook implements AllocationHook {
  private static final String RESTARTING = "restarting";
  private static final String STOPPING = "stopping";

  private final AllocationContext context;
  private final Listing listing;

  GroupHook(AllocationContext context, PluginContext node) {
    this.context = context;
    this.listing = new Listing(context, node);
  }

  @Override
  public void prerun() throws InterruptedException, PluginException {
    Registration registration = Blocks.ofGroup(context);
    if (!registration.services().isEmpty()) {
      listing.awaitRegistry(registration.provider());
    }
    // A reboot has ended any restart.
    noteRestarting(Set.of());
    apply(registration);
  }

  @Override
  public void update() throws InterruptedException, PluginException {
    try {
      apply(Blocks.ofGroup(context));
    } catch (PluginException wrong) {
      listing.refuse(String.valueOf(wrong.getMessage()));
      throw wrong;
    }
  }

  private void apply(Registration registration) throws InterruptedException {
    if (isServing()) {
      listing.list(registration);
    }
    // Only now, or a script's first result could reach a registry that does not know its check.
    context.share(Registration.OF_GROUP, registration);
  }

  @Override
  public void preTaskRestart(Task task) throws InterruptedException {
    Set<String> tasks = restarting();
    tasks.add(task.name());
    noteRestarting(tasks);
    listing.withdraw();
  }

  @Override
  public void postTaskRestart(Task task) throws InterruptedException, PluginException {
    Set<String> tasks = restarting();
    tasks.remove(task.name());
    noteRestarting(tasks);
    try {
      // Afresh, since a network that was made again has another address.
      apply(Blocks.ofGroup(context));
    } catch (PluginException refusedAtItsUpdate) {
      apply(context.shared(Registration.OF_GROUP).orElseThrow(() -> refusedAtItsUpdate));
    }
  }

  @Override
  public void preKill() throws InterruptedException {
    context.save(context.state().with(STOPPING, true));
    listing.withdraw();
  }

  @Override
  public void postrun() throws InterruptedException, PluginException {
    listing.withdrawForGood();
  }

  @Override
  public void resume() {
    listing.resume();
  }

  private boolean isServing() {
    return !context.state().flag(STOPPING) && restarting().isEmpty();
  }

  private Set<String> restarting() {
    return new TreeSet<>(context.state().texts(RESTARTING));
  }

  private void noteRestarting(Set<String> tasks) throws InterruptedException {
    if (!tasks.equals(restarting())) {
      context.save(context.state().with(RESTARTING, tasks));
    }
  }
}
