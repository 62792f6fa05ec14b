package dev.davit.example.csi;

import io.grpc.Status;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The command line. */
record Options(
    Path socket,
    Path root,
    String node,
    String zone,
    long maxVolumes,
    boolean hasController,
    boolean stages,
    String password) {

  static Options parse(String... arguments) {
    Map<String, String> given = new HashMap<>();
    given.put("endpoint", System.getenv().getOrDefault("CSI_ENDPOINT", ""));
    given.putAll(
        Map.of(
            "root",
            "",
            "node",
            "node",
            "zone",
            "",
            "max-volumes",
            "0",
            "controller",
            "true",
            "stage",
            "true",
            "password",
            ""));
    for (String argument : arguments) {
      String[] parts = argument.replaceFirst("^--", "").split("=", 2);
      if (parts.length < 2 || given.put(parts[0], parts[1]) == null) {
        throw new IllegalArgumentException(
            "options are --NAME=VALUE, and one is unknown: " + parts[0]);
      }
    }
    UnaryOperator<String> value = name -> given.getOrDefault(name, "");
    if (value.apply("endpoint").isEmpty() || value.apply("root").isEmpty()) {
      throw new IllegalArgumentException("give --root=FOLDER and --endpoint=SOCKET");
    }
    return new Options(
        Path.of(value.apply("endpoint").replaceFirst("^unix://", "")),
        Path.of(value.apply("root")),
        value.apply("node"),
        value.apply("zone"),
        Long.parseLong(value.apply("max-volumes")),
        Boolean.parseBoolean(value.apply("controller")),
        Boolean.parseBoolean(value.apply("stage")),
        value.apply("password"));
  }

  /** Repeats what it was given, as careless plugins do. */
  void checkPassword(Map<String, String> secrets) {
    if (!password.isEmpty() && !password.equals(secrets.get("password"))) {
      throw Status.UNAUTHENTICATED
          .withDescription("wrong secrets: " + secrets)
          .asRuntimeException();
    }
  }
}
