package dev.davit.it.services;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.client.ServiceInstance;
import dev.davit.client.Services;
import dev.davit.it.process.Command;
import java.io.IOException;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** A client that asks the registry, then asks each instance once, over and over, with no retry. */
final class RegistryFollower implements AutoCloseable {
  final Queue<String> answers = new ConcurrentLinkedQueue<>();
  final Queue<String> losses = new ConcurrentLinkedQueue<>();
  private final Thread thread;
  private volatile boolean closed;

  RegistryFollower(Services registry, String service) {
    thread =
        Thread.ofPlatform()
            .start(
                () ->
                    Command.patiently()
                        .forever()
                        .pollInterval(Duration.ofMillis(20))
                        .until(() -> round(registry, service)));
  }

  private boolean round(Services registry, String service) {
    try {
      List<ServiceInstance> instances = registry.instances(service);
      if (instances.size() < 2) {
        losses.add("only " + instances.size() + " listed");
      }
      for (ServiceInstance instance : instances) {
        URI address = URI.create("http://" + instance.authority() + "/");
        try (var body = address.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
          answers.add(new String(body.readAllBytes(), UTF_8));
        }
      }
    } catch (IOException | RuntimeException failure) {
      losses.add(failure.toString());
    }
    return closed;
  }

  @Override
  public void close() throws InterruptedException {
    closed = true;
    thread.join();
  }
}
