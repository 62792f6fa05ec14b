/** Unpacks what cannot be trusted. A plain library for bundles to embed. */
@NullMarked
package dev.davit.archive;

import org.jspecify.annotations.NullMarked;
