/**
 * TLS from PEM files or a shared key. A plain library: a bundle that needs it holds its own copy.
 */
@NullMarked
package dev.davit.tls;

import org.jspecify.annotations.NullMarked;
