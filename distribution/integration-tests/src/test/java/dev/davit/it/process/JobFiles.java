package dev.davit.it.process;

/** Small jobs around a shell script. */
public final class JobFiles {
  private JobFiles() {}

  /** A batch job that gets no second try. */
  public static String batch(String script) {
    return batch(script, "");
  }

  public static String batch(String script, String moreOfTheTask) {
    return job(
        "batch",
        "restart { attempts = 0 }\nreschedule { attempts = 0 }",
        task("t", script, moreOfTheTask));
  }

  public static String job(String type, String moreOfTheGroup, String tasks) {
    return """
        job "test" {
          type = "%s"
          group "g" {
        %s
        %s
          }
        }
        """
        .formatted(type, moreOfTheGroup, tasks);
  }

  public static String task(String name, String script, String more) {
    return """
        task "%s" {
          driver = "raw_exec"
          config {
            command = "/bin/sh"
            args = ["-c", <<SCRIPT
        %s
        SCRIPT
            ]
          }
        %s
        }
        """
        .formatted(name, script, more);
  }
}
