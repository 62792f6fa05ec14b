/** HCL and JSON to a tree of nodes, its defaults, and the way back to JSON. */
@NullMarked
package dev.davit.jobspec.codec;

import org.jspecify.annotations.NullMarked;
