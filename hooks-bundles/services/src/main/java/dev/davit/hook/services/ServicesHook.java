package dev.davit.hook.services;

import dev.davit.api.Backoff;
import dev.davit.api.PluginContext;
import dev.davit.api.PluginException;
import dev.davit.api.driver.Exit;
import dev.davit.api.driver.TaskAddress;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.services.Registration;
import java.util.Optional;

/** The services of one task. */
final class ServicesHook implements TaskHook {
  private static final int ADDRESS_TRIES = 6;

  private final TaskContext context;
  private final Listing listing;
  private final WhileRunning<Registration> restarts;

  ServicesHook(TaskContext context, PluginContext node) {
    this.context = context;
    this.listing = new Listing(context, node);
    this.restarts =
        new WhileRunning<>(
            context,
            registration -> CheckRestart.ifItConcerns(registration, context.task()),
            registration -> new CheckRestart(context, registration).watch(node));
  }

  @Override
  public Contribution prestart() throws InterruptedException {
    Optional<String> provider = Blocks.providerOf(context.task().data());
    if (provider.isPresent()) {
      listing.awaitRegistry(provider.get());
    }
    return Contribution.NONE;
  }

  @Override
  public void poststart() throws InterruptedException {
    restarts.begin();
    try {
      list();
    } catch (PluginException wrong) {
      // It would otherwise run, and look well, where no client can find it.
      context.fail(String.valueOf(wrong.getMessage()));
    }
  }

  @Override
  public void update() throws InterruptedException, PluginException {
    if (!context.isRunning()) {
      return;
    }
    restarts.begin();
    try {
      list();
    } catch (PluginException wrong) {
      listing.refuse(String.valueOf(wrong.getMessage()));
      throw wrong;
    }
  }

  private void list() throws InterruptedException, PluginException {
    boolean any = !context.task().data().blocks("service").isEmpty();
    Registration registration = Blocks.ofTask(context, any ? address() : Optional.empty());
    listing.list(registration);
    context.share(WhileRunning.OF_TASK, registration);
  }

  /** A driver that is away for a moment is no reason to list the wrong address, or none. */
  private Optional<TaskAddress> address() throws InterruptedException, PluginException {
    Backoff backoff = new Backoff();
    for (int tries = 1; ; tries++) {
      try {
        return context.address();
      } catch (PluginException away) {
        if (tries == ADDRESS_TRIES) {
          throw away;
        }
        backoff.pause();
      }
    }
  }

  @Override
  public void preKill() throws InterruptedException {
    restarts.end();
    listing.withdraw();
  }

  @Override
  public void exited(Exit exit) throws InterruptedException {
    preKill();
  }

  @Override
  public void stop() throws InterruptedException, PluginException {
    listing.withdrawForGood();
  }

  @Override
  public void resume() {
    listing.resume();
    restarts.begin();
  }
}
