/** The template functions that read Consul. */
@NullMarked
package dev.davit.hook.consul.template;

import org.jspecify.annotations.NullMarked;
