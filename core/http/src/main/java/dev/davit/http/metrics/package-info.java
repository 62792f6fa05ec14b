/** The metrics of every source, in Prometheus's format and in Nomad's. */
@NullMarked
package dev.davit.http.metrics;

import org.jspecify.annotations.NullMarked;
