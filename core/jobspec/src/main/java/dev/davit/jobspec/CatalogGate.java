package dev.davit.jobspec;

import java.util.Set;

/** Keeps jobs from depending on a bundle that is installed, but may yet be refused. */
public interface CatalogGate {
  /** Leaves the bundles at these locations out of the catalog, and no others. */
  void withhold(Set<String> locations);
}
