/** The client of an agent's shell, and {@code davit why}. */
@NullMarked
package dev.davit.cli.shell;

import org.jspecify.annotations.NullMarked;
