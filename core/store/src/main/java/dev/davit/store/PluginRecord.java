package dev.davit.store;

/**
 * One of a plugin's own records.
 *
 * @param key the plugin's name, a slash, and the plugin's own key
 * @param stateFormat the plugin's, when it wrote the value
 */
public record PluginRecord(String key, int stateFormat, Sealed value) {}
