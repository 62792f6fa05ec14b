/** Boots Felix with the distribution's bundles, and stops it again. */
@NullMarked
package dev.davit.launcher;

import org.jspecify.annotations.NullMarked;
