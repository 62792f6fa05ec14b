package dev.davit.it.bundles;

import java.nio.file.Files;
import java.nio.file.Path;

/** A java task, which ends once the file that its argument names is there. */
final class Greeter {
  private Greeter() {}

  public static void main(String[] arguments) throws Exception {
    IO.println(System.getProperty("greeting") + " " + System.getProperty("user.name"));
    while (!Files.exists(Path.of(arguments[0]))) {
      Thread.sleep(20);
    }
    IO.println("goodbye");
  }
}
