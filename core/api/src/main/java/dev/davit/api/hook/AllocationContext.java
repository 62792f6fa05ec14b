package dev.davit.api.hook;

import org.osgi.annotation.versioning.ProviderType;

/**
 * What an {@link AllocationHook} is given.
 *
 * <p>Its threads and its life are as for any {@link HookContext}.
 */
@ProviderType
public interface AllocationContext extends HookContext {}
