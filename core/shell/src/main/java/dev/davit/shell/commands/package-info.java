/**
 * The shell's commands. Gogo calls their public methods by reflection.
 *
 * <p>Every parameter that is no flag is a {@code String}. Beside one of another type, Gogo would
 * take an id such as {@code 0012e4} for a number, and hand over that number's text.
 */
@NullMarked
package dev.davit.shell.commands;

import org.jspecify.annotations.NullMarked;
