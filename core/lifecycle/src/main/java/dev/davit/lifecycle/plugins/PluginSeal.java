package dev.davit.lifecycle.plugins;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.davit.api.PluginException;
import dev.davit.store.KeyFile;
import dev.davit.store.Sealed;
import dev.davit.store.StoreException;
import java.util.Optional;

/** Encrypts one plugin's files, each into a line: the format, the key's id and the ciphertext. */
record PluginSeal(KeyFile key, String plugin) {
  private static final String FORMAT = "1";

  byte[] seal(byte[] plain) throws PluginException {
    try {
      Sealed sealed = key.seal(plain, context());
      return String.join(" ", FORMAT, sealed.keyId(), sealed.text()).getBytes(US_ASCII);
    } catch (StoreException failure) {
      throw PluginException.recoverable(String.valueOf(failure.getMessage()));
    }
  }

  Optional<byte[]> unseal(byte[] line) throws PluginException {
    String[] parts = new String(line, US_ASCII).split(" ", -1);
    // A plugin may well delete what is damaged.
    if (parts[0].matches("[1-9]\\d*") && !parts[0].equals(FORMAT)) {
      throw PluginException.fatal(
          "%s is sealed in format %s, which only a newer Davit reads"
              .formatted(context(), parts[0]));
    }
    if (parts.length != 3 || !parts[0].equals(FORMAT)) {
      return Optional.empty();
    }
    try {
      return Optional.of(key.open(new Sealed(parts[1], parts[2]), context()));
    } catch (StoreException _) {
      return Optional.empty();
    }
  }

  private String context() {
    return "a file of plugin " + plugin;
  }
}
