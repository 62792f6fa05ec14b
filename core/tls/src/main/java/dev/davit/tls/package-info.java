/** TLS for clients, from PEM files. A plain library: a bundle that needs it holds its own copy. */
@NullMarked
package dev.davit.tls;

import org.jspecify.annotations.NullMarked;
