/** The commands of {@code davit deployment} and {@code davit eval}. */
@NullMarked
package dev.davit.cli.deployment;

import org.jspecify.annotations.NullMarked;
