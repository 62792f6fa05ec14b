@NullMarked
package dev.davit.hook.standard;

import org.jspecify.annotations.NullMarked;
