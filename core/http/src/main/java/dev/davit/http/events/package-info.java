/** The event stream: the store's changes, in Nomad's words. */
@NullMarked
package dev.davit.http.events;

import org.jspecify.annotations.NullMarked;
