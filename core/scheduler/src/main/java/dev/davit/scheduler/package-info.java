@NullMarked
package dev.davit.scheduler;

import org.jspecify.annotations.NullMarked;
