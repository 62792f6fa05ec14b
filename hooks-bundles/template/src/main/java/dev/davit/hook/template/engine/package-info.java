/** Go's template language with consul-template's functions. It knows nothing of tasks. */
@NullMarked
package dev.davit.hook.template.engine;

import org.jspecify.annotations.NullMarked;
