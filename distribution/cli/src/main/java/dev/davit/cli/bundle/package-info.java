/** {@code davit bundle}. */
@NullMarked
package dev.davit.cli.bundle;

import org.jspecify.annotations.NullMarked;
