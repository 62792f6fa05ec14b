package dev.davit.lifecycle.machine;

import dev.davit.api.data.Data;

/** A plugin's state or handle, with the format that the plugin wrote it in. */
public record Saved(int format, Data data) {
  public static final Saved NOTHING = new Saved(0, Data.EMPTY);
}
