/** Keeps Consul's services and checks as this node's tasks want them. */
@NullMarked
package dev.davit.hook.consul.registry;

import org.jspecify.annotations.NullMarked;
