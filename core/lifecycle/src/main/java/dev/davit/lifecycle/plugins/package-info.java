/** Finds plugins among the services, guards every call into them, and swaps them. */
@NullMarked
package dev.davit.lifecycle.plugins;

import org.jspecify.annotations.NullMarked;
