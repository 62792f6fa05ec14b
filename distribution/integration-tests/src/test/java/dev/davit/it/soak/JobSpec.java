package dev.davit.it.soak;

import dev.davit.testing.DockerServer;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/**
 * A job of one group. Its tasks write the lines that {@link TaskLog} reads, and leave a daemon in
 * another session. Each has a Vault token, and a template of a secret and a Consul key.
 */
record JobSpec(
    String name,
    boolean batch,
    boolean bridged,
    boolean login,
    List<String> tasks,
    int generation) {
  static final int DAEMON_SECONDS = 999_999;
  static final int BATCH_LINES = 3;

  private static final String CONTAINERS_NETWORK = "-joined";
  private static final List<String> SIDECARS = List.of("", "", "", "raw_exec", "exec", "docker");
  private static final String SCRIPT =
      """
      trap 'exit 1' TERM
      read run </proc/sys/kernel/random/uuid
      padding=$(printf %%0%dd 0)
      busybox setsid sleep %d &
      if [ -n "$SERVES" ]; then
        echo $NOMAD_ALLOC_ID >$NOMAD_TASK_DIR/index.html
        busybox httpd -p $NOMAD_PORT_http -h $NOMAD_TASK_DIR
      fi
      n=0
      while [ $n != $LINES_WANTED ]; do
        n=$((n + 1))
        read values <$NOMAD_SECRETS_DIR/values
        echo "<$run $n $GENERATION $VAULT_TOKEN $values $padding>"
        sleep 0.2
      done
      """
          .formatted(TaskLog.PADDING, DAEMON_SECONDS);

  static JobSpec draw(int number, boolean batch, String driver, boolean bridged, Random random) {
    String sidecar = batch ? "" : SIDECARS.get(random.nextInt(SIDECARS.size()));
    List<String> tasks =
        sidecar.isEmpty()
            ? List.of("main-" + driver)
            : List.of("main-" + driver, "side-" + sidecar);
    boolean joined = bridged && List.of(driver, sidecar).contains("docker");
    String name = "j" + number + (joined ? CONTAINERS_NETWORK : "");
    return new JobSpec(name, batch, bridged, random.nextBoolean(), tasks, 1);
  }

  static boolean sharesAContainersNetwork(String job) {
    return job.endsWith(CONTAINERS_NETWORK);
  }

  /** A version that needs a new allocation. */
  JobSpec updated() {
    return new JobSpec(name, batch, bridged, login, tasks, generation + 1);
  }

  String hcl() {
    return """
        job "%s" {
          type = "%s"
          group "g" {
            network {
              mode = "%s"
              port "http" {}
            }
            %s
            volume "classes" {
              type      = "host"
              source    = "classes"
              read_only = true
            }
            restart {
              attempts = 1000
              interval = "24h"
              delay    = "200ms"
            }
            reschedule {
              unlimited      = true
              attempts       = 0
              delay          = "5s"
              delay_function = "constant"
            }
            %s
          }
        }
        """
        .formatted(
            name,
            batch ? "batch" : "service",
            bridged ? "bridge" : "host",
            batch
                ? ""
                : "update { max_parallel = 0 }\nservice {\nname = \"%s\"\nport = \"http\"\n}"
                    .formatted(name),
            tasks.stream().map(this::task).collect(Collectors.joining()));
  }

  private String task(String task) {
    String driver = task.split("-")[1];
    String program =
        switch (driver) {
          case "java" ->
              """
              class       = "%s"
              class_path  = "/classes"
              jvm_options = ["-Xint", "-Xmx16m", "-XX:+UseSerialGC", "-XX:-UsePerfData"]
              args = [
              """
                  .formatted(RunsShell.class.getName());
          case "docker" ->
              "image = \"%s\"\ncommand = \"sh\"\nargs = [\"-c\",".formatted(DockerServer.IMAGE);
          default -> "command = \"/bin/sh\"\nargs = [\"-c\",";
        };
    String mount = "volume_mount {\nvolume = \"classes\"\ndestination = \"/classes\"\n}";
    return """
        task "%s" {
          driver      = "%s"
          kill_signal = "SIGTERM"
          config {
            %s <<SCRIPT
        %sSCRIPT
            ]
          }
          %s
          env {
            GENERATION   = "%d"
            LINES_WANTED = "%d"
            SERVES       = "%s"
          }
          logs { max_file_size = 1 }
          vault { %s }
          template {
            destination = "secrets/values"
            change_mode = "noop"
            data        = "{{ (secret `kv/soak`).Data.value }},{{ key `soak` }}"
          }
        }
        """
        .formatted(
            task,
            driver,
            program,
            SCRIPT,
            driver.equals("java") ? mount : "",
            generation,
            batch ? BATCH_LINES : -1,
            bridged && task.startsWith("main") ? "yes" : "",
            login ? "role = \"tasks\"" : "policies = [\"tasks\"]");
  }

  @Override
  public String toString() {
    return name + tasks + (bridged ? " on the bridge" : "");
  }
}
