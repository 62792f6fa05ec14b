package dev.davit.launcher.config;

import dev.davit.hcl.Value;
import java.util.function.Function;

/**
 * A setting that Davit acts on.
 *
 * @param path its name after those of the blocks around it, as in {@code client.node_class}
 * @param reader throws {@link dev.davit.hcl.ValueException} at a wrong value
 */
record Setting<T>(String path, Function<Value, T> reader, T fallback) {}
