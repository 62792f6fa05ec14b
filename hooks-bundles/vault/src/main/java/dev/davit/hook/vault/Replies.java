package dev.davit.hook.vault;

import dev.davit.api.data.Data;
import dev.davit.api.extension.TemplateValue;
import dev.davit.wire.Json;
import java.util.Optional;

/** Vault's JSON. What {@link Data} cannot hold exactly is read as a template's value. */
final class Replies {
  private Replies() {}

  /** Empty unless it is an object. */
  static Optional<Data> read(byte[] text) {
    return Json.read(
            text,
            TemplateValue.NIL.data(),
            number -> TemplateValue.of(number).jsonAs(Double.parseDouble(number)).data())
        .filter(value -> value instanceof Data data && TemplateValue.read(data).isEmpty())
        .map(Data.class::cast);
  }

  /** The object under a key; empty for a null, which is how Vault leaves one out. */
  static Data objectAt(Data data, String key) {
    return data.get(key) instanceof Data found && TemplateValue.read(found).isEmpty()
        ? found
        : Data.EMPTY;
  }
}
