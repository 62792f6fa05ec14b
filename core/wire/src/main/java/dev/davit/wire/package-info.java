/** What bundles that call a server have in common. Each embeds its own copy. */
@NullMarked
package dev.davit.wire;

import org.jspecify.annotations.NullMarked;
