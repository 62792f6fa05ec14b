package dev.davit.hook.template.inputs;

import java.util.Set;

/** The functions that fetch data in Nomad. Here other bundles provide them. */
public final class DataFunctions {
  private static final Set<String> NAMES =
      Set.of(
          """
          caLeaf caRoots connect datacenters exportedServices importedServices key keyExists
          keyOrDefault ls node nodes nomadService nomadServices nomadVar nomadVarExists
          nomadVarList nomadVarListSafe partitions peerings pkiCert safeLs safeTree secret secrets
          service services tree"""
              .split("\\s", -1));

  private DataFunctions() {}

  /** Whether a name is no mistake, even if no bundle provides it yet. */
  public static boolean isWellKnown(String function) {
    return function.equals(Input.FILE) || NAMES.contains(function);
  }
}
