/** Feeds the parsers with what Jazzer makes up, and judges what comes out. */
@NullMarked
package dev.davit.fuzzing;

import org.jspecify.annotations.NullMarked;
