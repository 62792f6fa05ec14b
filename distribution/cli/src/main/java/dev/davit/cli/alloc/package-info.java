/** The commands of {@code davit alloc}. */
@NullMarked
package dev.davit.cli.alloc;

import org.jspecify.annotations.NullMarked;
