/** Records as JSON. */
@NullMarked
package dev.davit.store.codec;

import org.jspecify.annotations.NullMarked;
