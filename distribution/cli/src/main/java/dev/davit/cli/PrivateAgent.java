package dev.davit.cli;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.davit.api.job.Job;
import dev.davit.cli.console.Console;
import dev.davit.config.AgentConfig;
import dev.davit.config.Foreground;
import dev.davit.config.Foreground.Ending;
import dev.davit.config.Foreground.Outcome;
import dev.davit.config.Foreground.Screen;
import dev.davit.launcher.Agent;
import dev.davit.launcher.AgentException;
import dev.davit.launcher.Causes;
import dev.davit.launcher.DataFolder;
import dev.davit.launcher.Distribution;
import dev.davit.launcher.Distribution.Shelf;
import dev.davit.launcher.config.Configuration;
import dev.davit.launcher.config.Host;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The agent of one {@code davit run}, in a temporary data folder that goes when the job has. */
record PrivateAgent(Distribution distribution, Host host) {
  private static final String FOLDER_PREFIX = "davit-run-";
  private static final long CLEARING_SECONDS = 30;

  Outcome run(Job job, Screen screen, Interruption interruption) throws AgentException {
    return run(job, screen, interruption, _ -> {});
  }

  /** Lets the caller look at the agent once the job has ended. */
  Outcome run(Job job, Screen screen, Interruption interruption, Consumer<Foreground> afterwards)
      throws AgentException {
    try (DataFolder folder = createFolder()) {
      clearAbandoned(job, folder.path(), screen);
      boolean holdsTasks = false;
      try (Agent agent = Agent.start(distribution, Shelf.FOREGROUND, config(job, folder))) {
        agent.releaseTasks();
        Foreground foreground = agent.await(agent.service(Foreground.class));
        if (interruption.happened()) {
          return new Outcome(Ending.STOPPED, "");
        }
        holdsTasks = true;
        Foreground.Run run = foreground.start(job.data().toMap(), screen);
        interruption.applyTo(run);
        Outcome outcome = agent.await(run.ended());
        holdsTasks = false;
        afterwards.accept(foreground);
        return outcome;
      } finally {
        // Without the folder, no later run could find the tasks.
        if (!holdsTasks) {
          delete(folder);
        }
      }
    }
  }

  private AgentConfig config(Job job, DataFolder folder) {
    return Configuration.forOneJob(job, folder.path(), host);
  }

  private DataFolder createFolder() throws AgentException {
    try {
      Path path = Files.createTempDirectory(host.temporaryFolder(), FOLDER_PREFIX);
      DataFolder.letOthersPassThrough(path);
      return DataFolder.open(path);
    } catch (IOException e) {
      throw new AgentException("cannot create a folder in " + host.temporaryFolder(), e);
    }
  }

  private static void delete(DataFolder folder) {
    try {
      folder.delete();
    } catch (IOException e) {
      Console.system().complain("cannot remove " + folder.path() + ": " + Causes.describe(e));
    }
  }

  /** Ends the tasks of runs that were killed, which may hold ports that this one needs. */
  private void clearAbandoned(Job job, Path own, Screen screen) {
    try (DirectoryStream<Path> folders =
        Files.newDirectoryStream(host.temporaryFolder(), FOLDER_PREFIX + "*")) {
      for (Path path : folders) {
        Optional<DataFolder> abandoned =
            !path.equals(own) && isOurs(path) ? DataFolder.takeAbandoned(path) : Optional.empty();
        if (abandoned.isPresent()) {
          screen.event("Cleaning up after a run that was killed, in " + path);
          clear(job, abandoned.get());
        }
      }
    } catch (IOException e) {
      Console.system().complain("cannot look for what earlier runs left: " + Causes.describe(e));
    }
  }

  /** Anyone can make a folder of that name, and what a data folder says is acted on. */
  private boolean isOurs(Path path) throws IOException {
    try {
      return Files.isDirectory(path, NOFOLLOW_LINKS)
          && Files.getAttribute(path, "unix:uid", NOFOLLOW_LINKS).equals(host.uid());
    } catch (NoSuchFileException _) {
      return false;
    }
  }

  private void clear(Job job, DataFolder folder) {
    try (folder) {
      boolean cleared;
      try (Agent agent = Agent.start(distribution, Shelf.FOREGROUND, config(job, folder))) {
        // In this order, or a task that was due to start would get its chance.
        CompletableFuture<Void> clearing = agent.await(agent.service(Foreground.class)).clear();
        agent.releaseTasks();
        cleared =
            agent.await(
                clearing
                    .thenApply(_ -> true)
                    .completeOnTimeout(false, CLEARING_SECONDS, TimeUnit.SECONDS));
      }
      if (cleared) {
        delete(folder);
      } else {
        Console.system().complain("gave up cleaning up in " + folder.path() + " for now");
      }
    } catch (AgentException e) {
      Console.system().complain("cannot clean up in " + folder.path() + ": " + e.getMessage());
    }
  }
}
