/** The functions that need no data from outside. */
@NullMarked
package dev.davit.hook.template.engine.functions;

import org.jspecify.annotations.NullMarked;
