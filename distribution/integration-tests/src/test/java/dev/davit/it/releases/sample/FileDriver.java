package dev.davit.it.releases.sample;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.PluginContext;
import dev.davit.api.Signal;
import dev.davit.api.data.Data;
import dev.davit.api.driver.Attempt;
import dev.davit.api.driver.Capability;
import dev.davit.api.driver.Driver;
import dev.davit.api.driver.Exit;
import dev.davit.api.driver.Launch;
import dev.davit.api.driver.LogTarget;
import dev.davit.api.driver.Usage;
import dev.davit.api.files.Directory;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Its task is a file, and so outlives a reboot. The task's output shows what its handle holds. */
public final class FileDriver implements Driver {
  private volatile PluginContext node;

  @Override
  public String name() {
    return "sample-file";
  }

  @Override
  public Set<Capability> capabilities() {
    return Set.of(Capability.SIGNALS);
  }

  @Override
  public void start(PluginContext context) throws IOException {
    node = context;
    tasks().createFolder("", 0700);
    context.reportAttributes(Map.of("driver.sample-file.version", "1"));
  }

  private Directory tasks() {
    return Directory.of(node.stateDirectory());
  }

  @Override
  public Data launch(Launch launch) throws IOException {
    LogTarget logs = launch.shared(LogTarget.KEY).orElseThrow();
    Data handle =
        Data.builder()
            .put("allocation", launch.allocation().id())
            .put("log", logs.folder() + "/" + logs.prefix() + ".stdout.0")
            .put("text", launch.config().text("text"))
            .build();
    tasks().write(launch.attemptId(), new byte[0], 0600);
    launch.allocationDirectory().write(handle.text("log"), new byte[0], 0644);
    launch.report("The file is there");
    print(handle, "launched");
    return handle;
  }

  @Override
  public Optional<Data> recover(Attempt attempt) throws IOException {
    return tasks().stat(attempt.id()).map(_ -> attempt.handle());
  }

  @Override
  public Exit await(Attempt attempt) throws IOException, InterruptedException {
    while (tasks().stat(attempt.id()).orElseThrow().size() == 0) {
      Thread.sleep(20);
    }
    return Exit.bySignal(stopSignal().number());
  }

  @Override
  public void signal(Attempt attempt, Signal signal) throws IOException {
    print(attempt.handle(), "signal " + signal.number());
  }

  @Override
  public void stop(Attempt attempt, Signal signal, Duration timeout) throws IOException {
    tasks().write(attempt.id(), signal.name().getBytes(UTF_8), 0600);
  }

  @Override
  public void destroy(Attempt attempt) throws IOException {
    tasks().delete(attempt.id());
  }

  @Override
  public Usage usage(Attempt attempt) {
    return Usage.NONE.with(Usage.RSS, 4096);
  }

  private void print(Data handle, String event) throws IOException {
    Directory allocation = node.allocationDirectory(handle.text("allocation")).orElseThrow();
    try (SeekableByteChannel log = allocation.append(handle.text("log"))) {
      log.write(ByteBuffer.wrap((event + ": " + handle.text("text") + "\n").getBytes(UTF_8)));
    }
  }
}
