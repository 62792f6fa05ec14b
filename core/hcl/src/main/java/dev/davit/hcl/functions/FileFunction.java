package dev.davit.hcl.functions;

import dev.davit.hcl.Limits;
import dev.davit.hcl.Type;
import dev.davit.hcl.Value;
import dev.davit.hcl.ValueException;
import dev.davit.hcl.value.Budget;
import dev.davit.hcl.value.Values;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Objects;

/** Paths and files. All but the two that only cut a path need a directory to be given. */
enum FileFunction implements Builtin {
  ABSPATH,
  BASENAME,
  DIRNAME,
  FILE,
  FILEBASE64,
  FILEEXISTS,
  FILESET,
  PATHEXPAND;

  @Override
  public Arity arity() {
    return Arity.exactly(this == FILESET ? 2 : 1);
  }

  @Override
  public Value call(Arguments in) {
    String path = in.string(0);
    try {
      return switch (this) {
        case ABSPATH ->
            Value.of(directory(in).resolve(path).toAbsolutePath().normalize().toString());
        case BASENAME -> Value.of(basename(path));
        case DIRNAME -> Value.of(dirname(path));
        case FILE -> Value.of(EncodingFunction.utf8(read(resolve(in))));
        case FILEBASE64 -> Value.of(Base64.getEncoder().encodeToString(read(resolve(in))));
        case FILEEXISTS -> Value.of(exists(resolve(in)));
        case FILESET ->
            Values.strings(Glob.files(resolve(in), in.string(1), in.budget()))
                .convert(new Type.SetOf(Type.STRING));
        case PATHEXPAND -> {
          directory(in);
          yield Value.of(expandHome(path));
        }
      };
    } catch (AccessDeniedException e) {
      throw new ValueException("There is no permission to read " + e.getFile() + ".");
    } catch (IOException | InvalidPathException e) {
      throw new ValueException(
          "The path " + Values.quote(path) + " cannot be used: " + e.getMessage() + ".");
    }
  }

  private static Path directory(Arguments in) {
    Path directory = in.directory();
    if (directory == null) {
      throw new ValueException(
          "Functions that use the file system are turned off here. They work in a job file that the command line reads.");
    }
    in.budget().spend(Glob.FILE_COST);
    return directory;
  }

  private static Path resolve(Arguments in) {
    return directory(in).resolve(expandHome(in.string(0))).toAbsolutePath().normalize();
  }

  private static String expandHome(String path) {
    if (!path.startsWith("~")) {
      return path;
    }
    if (path.length() > 1 && path.charAt(1) != '/') {
      throw new ValueException("Only your own home directory can be named with ~.");
    }
    String home =
        Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"));
    return Path.of(home, path.substring(1)).normalize().toString();
  }

  private static String basename(String path) {
    return path.isEmpty() ? "." : Objects.toString(Path.of(path).getFileName(), "/");
  }

  private static String dirname(String path) {
    String parent = Path.of(path.substring(0, path.lastIndexOf('/') + 1)).normalize().toString();
    return parent.isEmpty() ? "." : parent;
  }

  private static boolean exists(Path file) {
    if (Files.exists(file) && !Files.isRegularFile(file)) {
      throw new ValueException(file + " is not a regular file.");
    }
    return Files.exists(file);
  }

  private static byte[] read(Path file) throws IOException {
    if (!exists(file)) {
      throw new ValueException("There is no file " + file + ".");
    }
    try (InputStream input = Files.newInputStream(file)) {
      byte[] bytes = input.readNBytes(Limits.FILE_BYTES + 1);
      if (bytes.length > Limits.FILE_BYTES) {
        throw new Budget.Exceeded(
            file + " is larger than the limit of " + (Limits.FILE_BYTES >> 20) + " MiB.");
      }
      return bytes;
    }
  }
}
