/** Values to text and back, as Go's libraries do it. */
@NullMarked
package dev.davit.hook.template.engine.format;

import org.jspecify.annotations.NullMarked;
