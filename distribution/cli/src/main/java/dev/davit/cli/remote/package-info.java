/** What the commands that call an agent share. */
@NullMarked
package dev.davit.cli.remote;

import org.jspecify.annotations.NullMarked;
