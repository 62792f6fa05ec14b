/** Downloads, checks and unpacks a task's artifacts. */
@NullMarked
package dev.davit.hook.artifact;

import org.jspecify.annotations.NullMarked;
