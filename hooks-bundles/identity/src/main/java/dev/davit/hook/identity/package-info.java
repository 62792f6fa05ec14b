@NullMarked
package dev.davit.hook.identity;

import org.jspecify.annotations.NullMarked;
