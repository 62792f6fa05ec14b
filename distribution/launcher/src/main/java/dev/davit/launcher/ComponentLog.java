package dev.davit.launcher;

import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.service.log.Logger;
import org.osgi.service.log.LoggerFactory;

/**
 * The OSGi log, which is where Declarative Services tells of components that failed. Only errors
 * are passed on.
 */
final class ComponentLog implements LoggerFactory {
  private final Failures failures;

  ComponentLog(Failures failures) {
    this.failures = failures;
  }

  @Override
  public Logger getLogger(String name) {
    return getLogger(name, Logger.class);
  }

  @Override
  public Logger getLogger(Class<?> owner) {
    return getLogger(owner, Logger.class);
  }

  @Override
  public <L extends Logger> L getLogger(Class<?> owner, Class<L> type) {
    return getLogger(owner.getName(), type);
  }

  @Override
  public <L extends Logger> L getLogger(String name, Class<L> type) {
    return getLogger(null, name, type);
  }

  @Override
  public <L extends Logger> L getLogger(@Nullable Bundle bundle, String name, Class<L> type) {
    // A proxy, since a logger has some forty methods that differ only in their arguments.
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) ->
                switch (method.getName()) {
                  case "getName", "toString" -> name;
                  case "hashCode" -> System.identityHashCode(proxy);
                  case "equals" -> isSame(proxy, arguments[0]);
                  case "isErrorEnabled" -> true;
                  case "error" -> error(bundle, arguments);
                  default -> silence(method);
                }));
  }

  @SuppressWarnings("ReferenceEquality") // A proxy's equals would come back here.
  private static boolean isSame(Object proxy, @Nullable Object other) {
    return proxy == other;
  }

  private static @Nullable Object silence(Method method) {
    return method.getReturnType() == boolean.class ? Boolean.FALSE : null;
  }

  private @Nullable Object error(@Nullable Bundle bundle, Object[] arguments) {
    String message = String.valueOf(arguments[0]);
    Throwable error = arguments[arguments.length - 1] instanceof Throwable last ? last : null;
    if (bundle != null && error != null && isActivation(message)) {
      failures.couldNotStart(bundle, error);
    } else {
      failures.log(message, error);
    }
    return null;
  }

  private static boolean isActivation(String message) {
    return message.contains("Error during instantiation")
        || message.contains("The activate method has thrown");
  }
}
