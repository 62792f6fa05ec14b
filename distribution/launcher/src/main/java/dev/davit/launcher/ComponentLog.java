package dev.davit.launcher;

import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.service.log.Logger;
import org.osgi.service.log.LoggerFactory;

/**
 * The OSGi log, which is where Declarative Services tells of components that failed. Only errors
 * are passed on.
 */
final class ComponentLog implements LoggerFactory {
  private static final org.slf4j.Logger LOG = org.slf4j.LoggerFactory.getLogger("components");

  private final BiPredicate<Bundle, Throwable> failedActivation;

  /** Takes a handler of failed activations, which answers whether it has reported one itself. */
  ComponentLog(BiPredicate<Bundle, Throwable> failedActivation) {
    this.failedActivation = failedActivation;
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
                  case "equals" -> arguments[0] == proxy;
                  case "isErrorEnabled" -> true;
                  case "error" -> error(bundle, arguments);
                  default -> silence(method);
                }));
  }

  private static @Nullable Object silence(Method method) {
    return method.getReturnType() == boolean.class ? Boolean.FALSE : null;
  }

  private @Nullable Object error(@Nullable Bundle bundle, Object[] arguments) {
    String message = String.valueOf(arguments[0]);
    if (!(arguments[arguments.length - 1] instanceof Throwable error)) {
      LOG.error(message);
    } else if (bundle != null && isActivation(message) && failedActivation.test(bundle, error)) {
      LOG.debug(message, error);
    } else {
      LOG.error(message, error);
    }
    return null;
  }

  private static boolean isActivation(String message) {
    return message.contains("Error during instantiation")
        || message.contains("The activate method has thrown");
  }
}
