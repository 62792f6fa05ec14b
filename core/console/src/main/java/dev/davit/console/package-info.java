/** Serves the web console, which is static files that call the public API. */
@NullMarked
package dev.davit.console;

import org.jspecify.annotations.NullMarked;
