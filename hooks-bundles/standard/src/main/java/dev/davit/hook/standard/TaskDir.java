package dev.davit.hook.standard;

import dev.davit.api.EventTypes;
import dev.davit.api.driver.Capability;
import dev.davit.api.files.Directory;
import dev.davit.api.files.PinnedFolder;
import dev.davit.api.hook.Contribution;
import dev.davit.api.hook.Stage;
import dev.davit.api.hook.TaskContext;
import dev.davit.api.hook.TaskHook;
import dev.davit.api.hook.TaskHookFactory;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.UserPrincipal;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.osgi.service.component.annotations.Component;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Builds a task's folders, names them in its variables, and removes its secrets at the end. */
@Component(service = TaskHookFactory.class)
public final class TaskDir implements TaskHookFactory {
  private static final Logger LOG = LoggerFactory.getLogger(TaskDir.class);
  private static final long DEFAULT_SECRETS_MB = 1;

  private final AtomicBoolean warned = new AtomicBoolean();

  @Override
  public String name() {
    return "taskdir";
  }

  @Override
  public Stage stage() {
    return Stage.DIRECTORIES;
  }

  @Override
  public TaskHook create(TaskContext context) {
    return new TaskHook() {
      @Override
      public Contribution prestart() throws IOException {
        context.emit(EventTypes.TASK_SETUP, "Building Task Directory");
        boolean ownRoot = context.driverCapabilities().contains(Capability.OWN_ROOT);
        build(context, ownRoot);
        return variables(context, ownRoot);
      }

      @Override
      public void stop() throws IOException {
        try {
          removeSecrets(context.taskDirectory());
        } catch (FileSystemException _) {
          // Without root, a task can lock the agent out of folders that the agent owns.
          context.allocationDirectory().createFolder("", Layout.READABLE);
          context.taskDirectory().createFolder("", Layout.OWNER_ONLY);
          removeSecrets(context.taskDirectory());
        }
      }
    };
  }

  /**
   * On the host, the secrets belong to the task's user alone. With a root of its own, a task may be
   * any user of an image, so they are open to all and the closed folder above keeps others out.
   */
  private void build(TaskContext context, boolean ownRoot) throws IOException {
    Directory task = context.taskDirectory();
    task.createFolder("", ownRoot ? Layout.OWNER_ONLY : Layout.READABLE);
    task.createFolder(Layout.LOCAL, Layout.WRITABLE);
    task.createFolder(Layout.TMP, Layout.STICKY);
    task.createFolder(Layout.SECRETS, Layout.OWNER_ONLY);
    if (Users.agentIsRoot()) {
      mountSecrets(context);
      if (!ownRoot) {
        handOver(task, Users.of(context));
      }
    }
    if (ownRoot) {
      task.createFolder(Layout.SECRETS, Layout.WRITABLE);
    }
  }

  private void mountSecrets(TaskContext context) throws IOException {
    long size = Math.max(context.task().resources().data().number("secrets"), DEFAULT_SECRETS_MB);
    if (!Tmpfs.mount(context.taskDirectory().resolve(Layout.SECRETS), size)
        && !warned.getAndSet(true)) {
      LOG.warn("This agent may not mount a tmpfs, so tasks' secrets/ folders are kept on disk");
    }
  }

  private static void handOver(Directory task, String user) throws IOException {
    // An unknown user is left for the driver to report.
    Optional<UserPrincipal> account = user.isEmpty() ? Optional.empty() : Users.account(user);
    if (account.isPresent()) {
      for (String folder : List.of(Layout.SECRETS, "")) {
        try (PinnedFolder pinned = task.pin(folder)) {
          Files.setOwner(pinned.path(), account.get());
        }
      }
    }
  }

  private static Contribution variables(TaskContext context, boolean ownRoot) {
    String allocation = ownRoot ? "/" : context.allocationDirectory().path() + "/";
    String task = ownRoot ? "/" : context.taskDirectory().path() + "/";
    return Contribution.builder()
        .variable("NOMAD_ALLOC_DIR", allocation + Layout.SHARED)
        .variable("NOMAD_TASK_DIR", task + Layout.LOCAL)
        .variable("NOMAD_SECRETS_DIR", task + Layout.SECRETS)
        .doneUntilReboot()
        .build();
  }

  private static void removeSecrets(Directory task) throws IOException {
    if (task.stat("").filter(BasicFileAttributes::isDirectory).isPresent()) {
      if (Users.agentIsRoot()) {
        Tmpfs.unmount(task.resolve(Layout.SECRETS));
      }
      task.delete(Layout.SECRETS);
    }
  }
}
