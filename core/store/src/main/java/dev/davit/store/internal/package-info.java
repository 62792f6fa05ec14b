/** The store and its in-memory view. */
@NullMarked
package dev.davit.store.internal;

import org.jspecify.annotations.NullMarked;
