/** A cluster's records, leases and election, in etcd. */
@NullMarked
package dev.davit.store.etcd;

import org.jspecify.annotations.NullMarked;
