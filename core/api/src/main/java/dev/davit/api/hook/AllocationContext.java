package dev.davit.api.hook;

import org.osgi.annotation.versioning.ProviderType;

/** What an {@link AllocationHook} is given. */
@ProviderType
public interface AllocationContext extends HookContext {}
