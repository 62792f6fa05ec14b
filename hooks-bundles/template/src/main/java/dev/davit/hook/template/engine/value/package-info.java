/** The values of a template, modelled on Go's. */
@NullMarked
package dev.davit.hook.template.engine.value;

import org.jspecify.annotations.NullMarked;
