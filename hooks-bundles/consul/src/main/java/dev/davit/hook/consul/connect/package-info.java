/** Consul's service mesh: the proxy's task, and the hooks that prepare it. */
@NullMarked
package dev.davit.hook.consul.connect;

import org.jspecify.annotations.NullMarked;
