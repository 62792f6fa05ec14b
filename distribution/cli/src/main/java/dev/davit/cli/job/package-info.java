/** The commands of {@code davit job}. */
@NullMarked
package dev.davit.cli.job;

import org.jspecify.annotations.NullMarked;
