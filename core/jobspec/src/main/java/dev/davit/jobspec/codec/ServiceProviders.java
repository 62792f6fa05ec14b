package dev.davit.jobspec.codec;

import java.util.List;
import java.util.stream.Stream;

/** An agent's own default for the provider of a service. */
public final class ServiceProviders {
  private ServiceProviders() {}

  /** Comes before the other defaults, after which what was written cannot be told from them. */
  public static void fill(Node job, String provider) {
    for (Node group : job.blocks("group")) {
      List<Node> services =
          Stream.concat(Stream.of(group), group.blocks("task").stream())
              .flatMap(owner -> owner.blocks("service").stream())
              .toList();
      // A group's services have one provider.
      if (services.stream().noneMatch(ServiceProviders::needsConsul)) {
        services.stream()
            .filter(service -> service.text("provider").isEmpty())
            .forEach(service -> service.put("provider", provider));
      }
    }
  }

  private static boolean needsConsul(Node service) {
    return service.text("provider").equals("consul")
        || service.has("connect")
        || service.blocks("check").stream()
            .anyMatch(check -> check.text("type").equalsIgnoreCase("grpc"));
  }
}
