/** Tokens: who holds one, and the routes that make and revoke them. */
@NullMarked
package dev.davit.http.access;

import org.jspecify.annotations.NullMarked;
