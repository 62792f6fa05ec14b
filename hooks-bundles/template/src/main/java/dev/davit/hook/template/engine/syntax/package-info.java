/** From a template's text to its tree. */
@NullMarked
package dev.davit.hook.template.engine.syntax;

import org.jspecify.annotations.NullMarked;
