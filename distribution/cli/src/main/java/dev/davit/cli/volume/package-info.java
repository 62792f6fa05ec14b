/** The commands for CSI volumes and their plugins. */
@NullMarked
package dev.davit.cli.volume;

import org.jspecify.annotations.NullMarked;
