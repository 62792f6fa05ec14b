/** Calls between the agents of a cluster: forwarded requests, and those of plugins. */
@NullMarked
package dev.davit.http.peer;

import org.jspecify.annotations.NullMarked;
