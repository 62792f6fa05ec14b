/** The JSON that Nomad's clients expect, made from the store's records. */
@NullMarked
package dev.davit.http.wire;

import org.jspecify.annotations.NullMarked;
