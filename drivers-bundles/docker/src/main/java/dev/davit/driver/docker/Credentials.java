package dev.davit.driver.docker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.data.Data;
import dev.davit.wire.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Finds a registry's credentials, in the engine's form: the job's, or else those in Docker's config
 * file, or else a helper's. Messages never quote what was read.
 *
 * @param settings the operator's {@code auth} block
 */
record Credentials(Data settings) {
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final String HUB_ADDRESS = "https://index.docker.io/v1/";

  /** Empty if there are none. */
  Data find(ImageName image, Data ofJob) throws IOException, InterruptedException {
    String registry = image.registry();
    String address = registry.equals(ImageName.HUB) ? HUB_ADDRESS : registry;
    Data found = pair(ofJob.text("username"), ofJob.text("password"));
    if (found.isEmpty() && !settings.text("config").isEmpty()) {
      found = inFile(Path.of(settings.text("config")), registry, address);
    }
    if (found.isEmpty() && !settings.text("helper").isEmpty()) {
      found = askHelper(settings.text("helper"), address);
    }
    String server = ofJob.text("server_address");
    return found.isEmpty()
        ? found
        : found.with("serveraddress", server.isEmpty() ? address : server);
  }

  static Map<String, String> header(Data credentials) {
    // The engine takes a value without padding for none.
    return credentials.isEmpty()
        ? Map.of()
        : Map.of("X-Registry-Auth", Base64.getUrlEncoder().encodeToString(Json.write(credentials)));
  }

  private static Data inFile(Path path, String registry, String address)
      throws IOException, InterruptedException {
    try {
      Data file =
          Json.readObject(Files.readAllBytes(path)).orElseThrow(IllegalArgumentException::new);
      Data helpers = file.block("credHelpers");
      Optional<String> own = keyFor(helpers, registry);
      if (own.isPresent()) {
        return askHelper(helpers.text(own.get()), address);
      }
      Data entries = file.block("auths");
      Data found =
          keyFor(entries, registry).map(key -> entry(entries.block(key))).orElse(Data.EMPTY);
      String store = file.text("credsStore");
      return found.isEmpty() && !store.isEmpty() ? askHelper(store, address) : found;
    } catch (FileSystemException e) {
      throw new IOException("cannot read Docker's config file " + path, e);
    } catch (IllegalArgumentException _) {
      throw new IOException(path + " is not in the form of Docker's config file");
    }
  }

  private static Optional<String> keyFor(Data byAddress, String registry) {
    return byAddress.keys().stream()
        .filter(key -> ImageName.registryOf(key).equals(registry))
        .findFirst();
  }

  private static Data entry(Data entry) {
    String[] parts =
        new String(Base64.getDecoder().decode(entry.text("auth")), UTF_8).split(":", 2);
    Data found =
        parts.length == 2
            ? pair(parts[0], parts[1])
            : pair(entry.text("username"), entry.text("password"));
    return found
        .with("identitytoken", entry.get("identitytoken"))
        .with("registrytoken", entry.get("registrytoken"));
  }

  private static Data askHelper(String name, String address)
      throws IOException, InterruptedException {
    String program = name.startsWith("/") ? name : "docker-credential-" + name;
    Process helper =
        new ProcessBuilder(program, "get").redirectError(ProcessBuilder.Redirect.DISCARD).start();
    try {
      FutureTask<byte[]> output =
          new FutureTask<>(() -> helper.getInputStream().readNBytes(1 << 20));
      Thread.ofPlatform().daemon().start(output);
      try (OutputStream input = helper.getOutputStream()) {
        input.write(address.getBytes(UTF_8));
      } catch (IOException _) {
        // It answers without reading.
      }
      byte[] answer = output.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
      Data found = Json.readObject(answer).orElse(Data.EMPTY);
      if (found.has("Secret")) {
        return found.text("Username").equals("<token>")
            ? Data.EMPTY.with("identitytoken", found.text("Secret"))
            : pair(found.text("Username"), found.text("Secret"));
      } else if (new String(answer, UTF_8).contains("credentials not found")) {
        return Data.EMPTY;
      }
      throw new IOException(program + " gave no credentials for " + address);
    } catch (ExecutionException | TimeoutException e) {
      throw new IOException(program + " did not answer", e);
    } finally {
      helper.destroyForcibly();
    }
  }

  private static Data pair(String user, String password) {
    return (user + password).isEmpty()
        ? Data.EMPTY
        : Data.of(Map.of("username", user, "password", password));
  }
}
