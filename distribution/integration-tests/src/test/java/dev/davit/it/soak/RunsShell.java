package dev.davit.it.soak;

/** The program of the java driver's tasks, which lets them run the others' script. */
public final class RunsShell {
  private RunsShell() {}

  public static void main(String[] arguments) throws Exception {
    System.exit(new ProcessBuilder("sh", "-c", arguments[0]).inheritIO().start().waitFor());
  }
}
