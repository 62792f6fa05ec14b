/** A small CSI plugin whose volumes are folders, for trying Davit and for its tests. */
@NullMarked
package dev.davit.example.csi;

import org.jspecify.annotations.NullMarked;
