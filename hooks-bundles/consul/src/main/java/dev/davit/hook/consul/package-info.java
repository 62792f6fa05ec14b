/** Consul as a service registry, a source for templates, and a service mesh. */
@NullMarked
package dev.davit.hook.consul;

import org.jspecify.annotations.NullMarked;
