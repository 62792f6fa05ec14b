/** The built-in registry, which jobs name as {@code provider = "nomad"}. */
@NullMarked
package dev.davit.hook.services.registry;

import org.jspecify.annotations.NullMarked;
