package dev.davit.jobspec;

/** The service that knows the plugins of the installed bundles, stopped ones included. */
public interface CatalogSource {
  /** Cheap: the catalog is rebuilt only after a bundle has changed. */
  Catalog current();
}
