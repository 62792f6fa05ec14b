/** The commands about nodes, pools, namespaces, tokens and the cluster as a whole. */
@NullMarked
package dev.davit.cli.cluster;

import org.jspecify.annotations.NullMarked;
