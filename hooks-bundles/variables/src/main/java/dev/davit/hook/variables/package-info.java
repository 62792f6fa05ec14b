@NullMarked
package dev.davit.hook.variables;

import org.jspecify.annotations.NullMarked;
