/** The function library: an enum for each family, whose constants are the functions' names. */
@NullMarked
package dev.davit.hcl.functions;

import org.jspecify.annotations.NullMarked;
