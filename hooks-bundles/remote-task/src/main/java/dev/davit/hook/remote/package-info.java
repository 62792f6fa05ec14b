/** Who owns each remote task, and what is meant to become of it. */
@NullMarked
package dev.davit.hook.remote;

import org.jspecify.annotations.NullMarked;
