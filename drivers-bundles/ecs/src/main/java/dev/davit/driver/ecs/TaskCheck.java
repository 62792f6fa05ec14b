package dev.davit.driver.ecs;

import dev.davit.api.data.Data;
import dev.davit.api.job.BlockCheck;
import dev.davit.api.job.CheckedBlock;
import java.util.List;
import java.util.function.Predicate;

/** Refuses what a task on ECS would silently lack. */
public final class TaskCheck implements BlockCheck {
  private static final String NO_FILES = "the task cannot see the node's files. ";
  private static final String USE_DEFINITION = "Set that in the ECS task definition.";

  @Override
  public void check(CheckedBlock task) {
    refuse(task, "template", it -> !it.flag("env"), NO_FILES + "Use env = true.");
    refuse(task, "identity", it -> it.flag("file"), NO_FILES + "Use env = true, not file.");
    refuse(task, "artifact", _ -> true, NO_FILES + "Put the files in its image.");
    refuse(task, "dispatch_payload", _ -> true, NO_FILES + "Pass meta instead.");
    refuse(task, "volume_mount", _ -> true, NO_FILES + USE_DEFINITION);
    refuse(task, "csi_plugin", _ -> true, "a CSI plugin has to run on the node.");
    refuse(
        task,
        "resources",
        it -> has(it, "device", _ -> true),
        "it asks for a device of the node. " + USE_DEFINITION);
    refuse(
        task,
        "service",
        it -> has(it, "check", check -> check.text("type").equals("script")),
        "it has a script check, and no command can be run inside the task.");
    for (String block : List.of("template", "identity", "vault")) {
      refuse(
          task,
          block,
          it -> List.of("signal", "script").contains(it.text("change_mode")),
          "the task takes no signals or commands. Use change_mode \"restart\" or \"noop\".");
    }
    if (!task.data().text("user").isEmpty()) {
      task.refuse("user", "The ecs driver cannot choose the user. " + USE_DEFINITION);
    }
    if (!task.data().text("kill_signal").isEmpty()) {
      task.warn("kill_signal", "ECS stops a task with its image's own signal, not kill_signal.");
    }
    config(task);
  }

  private static void config(CheckedBlock task) {
    for (Data config : task.data().block("config").blocks("task")) {
      oneOf(
          task,
          config,
          "config.task.0",
          "launch_type",
          "FARGATE",
          "EC2",
          "EXTERNAL",
          "MANAGED_INSTANCES");
      if ("FARGATE".equals(config.get("launch_type")) && !config.has("network_configuration")) {
        task.refuse("config.task.0.launch_type", "FARGATE needs a network_configuration block.");
      }
      String path = "config.task.0.network_configuration.0.aws_vpc_configuration.0";
      config.blocks("network_configuration").stream()
          .flatMap(network -> network.blocks("aws_vpc_configuration").stream())
          .forEach(vpc -> oneOf(task, vpc, path, "assign_public_ip", "ENABLED", "DISABLED"));
    }
  }

  private static void oneOf(CheckedBlock task, Data in, String path, String key, String... values) {
    if (in.has(key)
        && !String.valueOf(in.get(key)).contains("${")
        && !List.of(values).contains(String.valueOf(in.get(key)))) {
      task.refuse(path + "." + key, key + " must be one of " + String.join(", ", values) + ".");
    }
  }

  private static boolean has(Data owner, String name, Predicate<Data> which) {
    return owner.blocks(name).stream().anyMatch(which);
  }

  private static void refuse(CheckedBlock task, String name, Predicate<Data> which, String why) {
    List<Data> blocks = task.data().blocks(name);
    for (int i = 0; i < blocks.size(); i++) {
      if (which.test(blocks.get(i))) {
        task.refuse(name + "." + i, "This " + name + " block cannot work on ECS: " + why);
      }
    }
  }
}
