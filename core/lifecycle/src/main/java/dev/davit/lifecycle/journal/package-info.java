/** The node's durable memory of its allocations. */
@NullMarked
package dev.davit.lifecycle.journal;

import org.jspecify.annotations.NullMarked;
