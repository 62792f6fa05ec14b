/** The routes that only the node of an allocation can answer. */
@NullMarked
package dev.davit.http.local;

import org.jspecify.annotations.NullMarked;
