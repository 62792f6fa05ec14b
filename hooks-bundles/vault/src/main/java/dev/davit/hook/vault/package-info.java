/** Vault tokens for tasks, and Vault's secrets for their templates. */
@NullMarked
package dev.davit.hook.vault;

import org.jspecify.annotations.NullMarked;
