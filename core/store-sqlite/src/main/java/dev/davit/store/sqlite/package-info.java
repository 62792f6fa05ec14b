@NullMarked
package dev.davit.store.sqlite;

import org.jspecify.annotations.NullMarked;
