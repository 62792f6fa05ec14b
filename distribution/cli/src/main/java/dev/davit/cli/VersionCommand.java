package dev.davit.cli;

import picocli.CommandLine.Command;

@Command(name = "version", description = "Print Davit's version.")
final class VersionCommand implements Runnable {
  @Override
  public void run() {
    System.out.println(Davit.nameAndVersion());
  }
}
