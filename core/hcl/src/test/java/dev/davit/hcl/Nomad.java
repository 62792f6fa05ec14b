package dev.davit.hcl;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.davit.hcl.value.Budget;
import dev.davit.hcl.value.JsonReader;
import dev.davit.testing.Programs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Has the real Nomad read a job file, which it does with no agent. */
final class Nomad {
  private Nomad() {}

  /** The job is null if Nomad refused the file. */
  record Answer(Value job, String errors) {}

  static Answer read(String text, Inputs inputs) throws IOException, InterruptedException {
    Path folder = inputs.directory();
    List<String> command = new ArrayList<>(List.of(Programs.NOMAD.path().toString()));
    command.addAll(List.of("job", "run", "-output"));
    inputs.variables().forEach((name, value) -> command.add("-var=" + name + "=" + value));
    for (Source file : inputs.variableFiles()) {
      command.add("-var-file=" + Files.writeString(folder.resolve(file.name()), file.text()));
    }
    command.add(Files.writeString(folder.resolve("job.hcl"), text).getFileName().toString());

    Path errors = folder.resolve("errors");
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(folder.toFile()).redirectError(errors.toFile());
    try (ServerSocketChannel agent = ServerSocketChannel.open()) {
      agent.bind(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0));
      agent.configureBlocking(false);
      Map<String, String> environment = builder.environment();
      environment.keySet().retainAll(List.of("HOME"));
      environment.putAll(inputs.environment());
      environment.put("CHECKPOINT_DISABLE", "1");
      environment.put("NOMAD_ADDR", "http://127.0.0.1:" + agent.socket().getLocalPort());

      Process process = builder.start();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      boolean accepted = process.waitFor() == 0;
      assertThat(agent.accept()).as("a call to the agent").isNull();
      return new Answer(
          accepted
              ? new JsonReader(output, new Budget()).document().asMap().get("Job")
              : Value.NULL,
          new String(Files.readAllBytes(errors), UTF_8));
    }
  }
}
