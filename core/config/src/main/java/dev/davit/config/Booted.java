package dev.davit.config;

/**
 * A service that the launcher registers once it has started every bundle. No task starts before.
 */
public interface Booted {}
