@NullMarked
package dev.davit.foreground;

import org.jspecify.annotations.NullMarked;
