/** Turns text into bodies and expressions. */
@NullMarked
package dev.davit.hcl.syntax;

import org.jspecify.annotations.NullMarked;
