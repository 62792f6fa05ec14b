package dev.davit.driver.exec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The shim's executable, unpacked from the bundle when it is first needed. */
final class ShimProgram {
  private static final String NAME = "davit-shim";
  private static final int HASH_BYTES = 12;

  private final Path folder;
  private @Nullable Path unpacked;

  ShimProgram(Path folder) {
    this.folder = folder;
  }

  /** Starts a shim in the folder of attempts, and gives its answer; empty if it died first. */
  String run(Path attempts, String attemptId, ShimRequest request)
      throws IOException, InterruptedException {
    Process launcher = command("run", attemptId).directory(attempts.toFile()).start();
    try (InputStream answer = launcher.getInputStream()) {
      try (OutputStream input = launcher.getOutputStream()) {
        input.write(request.encode());
      } catch (IOException stoppedReading) {
        return new String(answer.readAllBytes(), UTF_8);
      }
      // Unlike a read, this wait can be interrupted. The answer is too short to fill the pipe.
      launcher.waitFor();
      return new String(answer.readAllBytes(), UTF_8);
    }
  }

  /** Kills whatever is in the cgroup, and removes it. */
  void removeCgroup(Path cgroup) throws IOException, InterruptedException {
    Process remover =
        command("remove-cgroup", cgroup.toString()).redirectOutput(Redirect.DISCARD).start();
    if (remover.waitFor() != 0) {
      throw new IOException("cannot empty and remove the cgroup " + cgroup);
    }
  }

  /** Deletes other versions. A shim that runs has no more need of its file. */
  synchronized void sweep() throws IOException {
    Path current = unpacked != null ? unpacked : pathOf(content());
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.filter(file -> !file.equals(current)).toList()) {
        Files.deleteIfExists(file);
      }
    }
  }

  private ProcessBuilder command(String verb, String argument) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(unpack().toString(), verb, argument);
    builder.environment().clear();
    return builder.redirectErrorStream(true);
  }

  private synchronized Path unpack() throws IOException {
    if (unpacked != null && Files.isExecutable(unpacked)) {
      return unpacked;
    }
    byte[] content = content();
    Path path = pathOf(content);
    // Comparing mends a file that a power cut left short, so writing needs no sync.
    if (!Files.isExecutable(path) || !Arrays.equals(Files.readAllBytes(path), content)) {
      Path partial = folder.resolve(path.getFileName() + ".partial");
      Files.write(partial, content);
      Files.setPosixFilePermissions(partial, PosixFilePermissions.fromString("rwx------"));
      Files.move(partial, path, StandardCopyOption.ATOMIC_MOVE);
    }
    if (!Files.isExecutable(path)) {
      throw new IOException("programs cannot run from " + folder + ": is it mounted noexec?");
    }
    unpacked = path;
    return path;
  }

  private Path pathOf(byte[] content) {
    try {
      byte[] hash = MessageDigest.getInstance("SHA-256").digest(content);
      return folder.resolve(NAME + "-" + HexFormat.of().formatHex(hash, 0, HASH_BYTES));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }

  private static byte[] content() throws IOException {
    try (InputStream resource = ShimProgram.class.getResourceAsStream(NAME)) {
      if (resource == null) {
        throw new IOException("the bundle was built without its shim");
      }
      return resource.readAllBytes();
    }
  }
}
