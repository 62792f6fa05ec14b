/** Gives expressions, variables, locals and dynamic blocks their values. */
@NullMarked
package dev.davit.hcl.eval;

import org.jspecify.annotations.NullMarked;
