/** The local Consul agent, and how to reach it. */
@NullMarked
package dev.davit.hook.consul.client;

import org.jspecify.annotations.NullMarked;
