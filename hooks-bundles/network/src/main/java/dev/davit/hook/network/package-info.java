/** Gives a group a network namespace of its own, and connects it through CNI plugins. */
@NullMarked
package dev.davit.hook.network;

import org.jspecify.annotations.NullMarked;
