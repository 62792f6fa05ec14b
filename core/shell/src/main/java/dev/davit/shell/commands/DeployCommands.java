package dev.davit.shell.commands;

import dev.davit.deploy.BundleStatus;
import dev.davit.deploy.Deployer;
import dev.davit.lifecycle.RefusedException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.felix.service.command.CommandSession;
import org.apache.felix.service.command.Descriptor;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;

/** Stands in for the stock commands that would change bundles behind the deploy folder's back. */
public final class DeployCommands {
  private static final String JAR = "a path, or a file: URL";

  private final Deployer deployer;
  private final Bundles bundles;

  DeployCommands(Deployer deployer, Bundles bundles) {
    this.deployer = deployer;
    this.bundles = bundles;
  }

  @Descriptor("check and start a bundle, in place of any of its name, as the deploy folder does")
  public String install(CommandSession session, @Descriptor(JAR) String jar)
      throws RefusedException, IOException {
    try (InputStream bytes = open(session, jar)) {
      return describe(deployer.install(bytes));
    }
  }

  @Descriptor("replace a bundle under its running tasks, as the deploy folder does")
  public String update(
      CommandSession session,
      @Descriptor("its id or symbolic name") String bundle,
      @Descriptor("the new version: " + JAR) String[] jar)
      throws RefusedException, IOException {
    Bundle old = bundles.named(bundle);
    bundles.requirePlugin(old, "update");
    if (jar.length != 1) {
      throw new RefusedException("name one jar, as in: update " + bundle + " NEW.jar");
    }
    try (InputStream bytes = open(session, jar[0])) {
      return describe(deployer.update(old.getSymbolicName(), bytes));
    }
  }

  @Descriptor("take a bundle out of the deploy folder; a built-in version then takes over")
  public void uninstall(@Descriptor("its id, its symbolic name or its file's name") String bundle)
      throws RefusedException {
    deployer.remove(symbolicName(bundle, "uninstall"));
  }

  @Descriptor("go back to the version of a bundle that ran before")
  public String rollback(@Descriptor("its id or symbolic name") String bundle)
      throws RefusedException {
    return describe(deployer.rollback(symbolicName(bundle, "roll back")));
  }

  /** The deployer also knows names that are not installed. */
  private String symbolicName(String name, String action) throws RefusedException {
    Optional<Bundle> installed = bundles.find(name);
    if (installed.isEmpty()) {
      return String.valueOf(name);
    }
    bundles.requirePlugin(installed.get(), action);
    return installed.get().getSymbolicName();
  }

  private static InputStream open(CommandSession session, @Nullable String jar)
      throws RefusedException, IOException {
    String name = String.valueOf(jar);
    if (!name.startsWith("file:") && name.matches("\\w+://.*")) {
      throw new RefusedException("the agent downloads no bundle; fetch it, and name the file");
    }
    Path file = WorkingFolder.of(session).resolve(name.startsWith("file:") ? pathOf(name) : name);
    if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
      throw new RefusedException("the agent can read no file " + file);
    }
    return Files.newInputStream(file);
  }

  private static String pathOf(String url) {
    URI uri = URI.create(url.replace(" ", "%20"));
    return uri.isOpaque() ? uri.getSchemeSpecificPart() : uri.getPath();
  }

  private static String describe(BundleStatus bundle) {
    return "Bundle ID: %d (%s %s)".formatted(bundle.id(), bundle.symbolicName(), bundle.version());
  }
}
