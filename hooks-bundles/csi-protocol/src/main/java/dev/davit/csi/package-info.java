/** The messages of the Container Storage Interface, generated from {@code csi.proto}. */
@NullMarked
package dev.davit.csi;

import org.jspecify.annotations.NullMarked;
