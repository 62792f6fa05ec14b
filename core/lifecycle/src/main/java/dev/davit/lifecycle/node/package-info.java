/** The node as a whole: what it is, what it runs, and its link to the store. */
@NullMarked
package dev.davit.lifecycle.node;

import org.jspecify.annotations.NullMarked;
