/** What tests need from the machine: real programs at pinned versions, and root. */
@NullMarked
package dev.davit.testing;

import org.jspecify.annotations.NullMarked;
