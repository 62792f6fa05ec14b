/** Reads the agent's configuration files. */
@NullMarked
package dev.davit.launcher.config;

import org.jspecify.annotations.NullMarked;
