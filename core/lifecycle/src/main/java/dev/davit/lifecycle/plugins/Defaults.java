package dev.davit.lifecycle.plugins;

import dev.davit.api.hook.Hook;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.Set;

/** The methods that a hook or its factory leaves to the API. What those do needs no call. */
public final class Defaults {
  private static final ClassValue<Set<String>> INHERITED =
      new ClassValue<>() {
        @Override
        protected Set<String> computeValue(Class<?> type) {
          try {
            return inheritedFromApi(type);
          } catch (LinkageError _) {
            return Set.of(); // One of its methods names a class of an optional import.
          }
        }
      };

  private Defaults() {}

  /** By name. It may load the plugin's classes, so it needs the guard. */
  public static Set<String> keptBy(Object hookOrFactory) {
    return INHERITED.get(hookOrFactory.getClass());
  }

  private static Set<String> inheritedFromApi(Class<?> type) {
    Set<String> inherited = new HashSet<>();
    Set<String> own = new HashSet<>();
    for (Method method : type.getMethods()) {
      boolean ofApi = Hook.class.getPackage().equals(method.getDeclaringClass().getPackage());
      (ofApi ? inherited : own).add(method.getName());
    }
    inherited.removeAll(own);
    return Set.copyOf(inherited);
  }
}
