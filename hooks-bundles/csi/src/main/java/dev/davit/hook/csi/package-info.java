/** Volumes from plugins of the Container Storage Interface. */
@NullMarked
package dev.davit.hook.csi;

import org.jspecify.annotations.NullMarked;
