/** The rules of values: numbers, collections, conversion and unification. */
@NullMarked
package dev.davit.hcl.value;

import org.jspecify.annotations.NullMarked;
