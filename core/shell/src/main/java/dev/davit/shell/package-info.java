/** Serves the Gogo shell on a socket in the data folder. */
@NullMarked
package dev.davit.shell;

import org.jspecify.annotations.NullMarked;
