package dev.davit.config;

import java.nio.file.Path;
import java.util.List;

/**
 * The jars of the distribution's drivers and hooks, which deployed bundles may replace. The
 * launcher installs them, and registers this as a service.
 */
public record BuiltIns(List<Path> jars) {}
