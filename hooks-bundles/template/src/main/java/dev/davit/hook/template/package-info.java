/** Renders a task's templates, and again whenever what they read changes. */
@NullMarked
package dev.davit.hook.template;

import org.jspecify.annotations.NullMarked;
