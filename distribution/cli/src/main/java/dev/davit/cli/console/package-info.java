/** What commands print, made safe for a terminal. */
@NullMarked
package dev.davit.cli.console;

import org.jspecify.annotations.NullMarked;
