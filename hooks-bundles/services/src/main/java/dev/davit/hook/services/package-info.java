/** The hooks that decide what a registry lists and when, and that act on its checks. */
@NullMarked
package dev.davit.hook.services;

import org.jspecify.annotations.NullMarked;
