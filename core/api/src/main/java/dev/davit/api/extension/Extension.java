package dev.davit.api.extension;

import org.osgi.annotation.versioning.ConsumerType;

/**
 * Marks an interface that one {@link dev.davit.api.Plugin} implements for others to call. A plugin
 * that is no driver or hook publishes itself as a {@code Plugin}.
 *
 * <p>A caller never holds the plugin, only a stand-in from {@link
 * dev.davit.api.PluginContext#extension}. A call that a swap cuts short is made again on the
 * successor, so it must be harmless to repeat. Calls run concurrently, are cancelled by
 * interruption, and have a deadline unless the method is marked {@link Waits}.
 *
 * <p>Each method declares {@code throws Exception}. Its caller sees only an {@link
 * InterruptedException} or a {@link dev.davit.api.PluginException}, which is recoverable while no
 * running bundle provides the plugin. Results hold no class of the plugin's own, since that would
 * keep an old version in memory.
 *
 * <p>The caller's thread blocks while the call runs on a platform thread of the callee's, or for
 * {@link Waits} on a virtual one. A method marked {@link Once} is not repeated.
 */
@ConsumerType
public interface Extension {}
