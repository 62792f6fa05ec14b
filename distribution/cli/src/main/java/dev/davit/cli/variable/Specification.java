package dev.davit.cli.variable;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.cli.console.Console;
import dev.davit.cli.remote.CommandException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A variable that is to be written.
 *
 * @param namespace empty for the client's
 * @param index the one to check
 */
record Specification(String namespace, String path, Map<String, String> items, long index) {
  private static final Specification NONE = new Specification("", "", Map.of(), 0);
  private static final String STDIN = "-";

  /** Far more than a variable holds, but no reason to read a device for ever. */
  private static final int LARGEST_INPUT = 1 << 20;

  /** Reads {@code [PATH] [@FILE|-] [KEY=VALUE]...}. The path and items win over the file's. */
  static Specification fromArguments(List<String> arguments, Console console) {
    if (arguments.stream().filter(one -> one.matches("([^=]*=)?-")).count() > 1) {
      throw new CommandException("standard input can be read only once");
    }
    Deque<String> rest = new ArrayDeque<>(arguments);
    String path =
        isInput(rest.getFirst()) || rest.getFirst().contains("=") ? "" : rest.removeFirst();
    Specification file = NONE;
    if (!rest.isEmpty() && isInput(rest.getFirst())) {
      String input = rest.removeFirst();
      file = SpecificationFile.parse(nameOf(input), read(input, console));
    }
    Map<String, String> items = new LinkedHashMap<>(file.items());
    for (String argument : rest) {
      String[] item = argument.split("=", 2);
      if (item.length < 2 || item[0].isEmpty()) {
        // Not quoted, since it may be part of a secret.
        throw new CommandException(
            "argument " + (arguments.indexOf(argument) + 1) + " is not KEY=VALUE");
      }
      items.put(
          item[0], isInput(item[1]) ? read(item[1], console) : item[1].replaceFirst("^\\\\@", "@"));
    }
    if (items.isEmpty()) {
      throw new CommandException("a variable needs at least one KEY=VALUE");
    }
    boolean moved = !path.isEmpty() && !cleanPath(path).equals(file.path());
    return new Specification(
        file.namespace(),
        cleanPath(path.isEmpty() ? file.path() : path),
        items,
        moved ? 0 : file.index());
  }

  static String cleanPath(String written) {
    String path = written.replaceAll("^[ /]+|[ /]+$", "");
    if (path.isEmpty()) {
      throw new CommandException("a variable needs a path");
    }
    return path;
  }

  private static boolean isInput(String argument) {
    return argument.equals(STDIN) || argument.startsWith("@");
  }

  private static String nameOf(String input) {
    return input.equals(STDIN) ? "standard input" : input.substring(1);
  }

  private static String read(String input, Console console) {
    try (InputStream stream =
        input.equals(STDIN) ? console.in() : Files.newInputStream(Path.of(nameOf(input)))) {
      byte[] bytes = stream.readNBytes(LARGEST_INPUT + 1);
      if (bytes.length > LARGEST_INPUT) {
        throw new CommandException(nameOf(input) + " is too large: a variable holds 64 KiB");
      }
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException _) {
      throw new CommandException(nameOf(input) + " is not UTF-8 text; encode it, as with base64");
    } catch (IOException e) {
      throw new CommandException("cannot read " + nameOf(input), e);
    }
  }

  @Override
  public String toString() {
    return "Specification " + path;
  }
}
