/** What templates read, and how they learn that it changed. */
@NullMarked
package dev.davit.hook.template.inputs;

import org.jspecify.annotations.NullMarked;
