package dev.davit.jobspec.plugin;

import dev.davit.jobspec.PluginClasses;

/**
 * The class that a descriptor names as its {@code check} or {@code mutator}, and where to find it.
 */
public record CheckClass(String name, PluginClasses classes) {}
