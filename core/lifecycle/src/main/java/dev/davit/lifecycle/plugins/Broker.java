package dev.davit.lifecycle.plugins;

import dev.davit.api.PluginException;
import dev.davit.api.extension.Extension;
import dev.davit.api.extension.Waits;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** Carries calls from one plugin to another, which may be swapped before or during any of them. */
public record Broker(Roster roster) {
  <E extends Extension> Map<String, E> all(Class<E> type) throws InterruptedException {
    Map<String, E> found = new TreeMap<>();
    for (RunningPlugin plugin : roster.runningOnceOpen()) {
      if (type.isInstance(plugin.offer().plugin())) {
        found.put(plugin.name(), standIn(type, plugin.name()));
      }
    }
    return Collections.unmodifiableMap(found);
  }

  <E extends Extension> E standIn(Class<E> type, String name) {
    InvocationHandler handler =
        (self, method, arguments) ->
            method.getDeclaringClass().equals(Object.class)
                ? method.invoke(name, arguments)
                : call(type, name, method, arguments);
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }

  private @Nullable Object call(
      Class<?> type, String name, Method method, Object @Nullable [] arguments)
      throws PluginException, InterruptedException {
    Roster.Use<Optional<Object>> use =
        plugin -> {
          if (!type.isInstance(plugin.offer().plugin())) {
            throw new PluginFailure("the plugin \"" + name + "\" is no " + type.getSimpleName());
          }
          Callable<Optional<Object>> body = () -> invoke(plugin, method, arguments);
          return method.isAnnotationPresent(Waits.class)
              ? plugin.guard().waitFor(body)
              : plugin.guard().call(body);
        };
    try {
      return roster
          .use(name, Roster.IMPATIENT, () -> {}, use)
          .orElseThrow(
              () -> PluginException.recoverable("no running bundle provides \"" + name + "\""))
          .orElse(null);
    } catch (PluginFailure failure) {
      throw failure.toException();
    }
  }

  private static Optional<Object> invoke(
      RunningPlugin plugin, Method method, Object @Nullable [] arguments) throws Exception {
    try {
      return Optional.ofNullable(method.invoke(plugin.offer().plugin(), arguments));
    } catch (InvocationTargetException wrapped) {
      switch (wrapped.getCause()) {
        case Exception exception -> throw exception;
        case Error error -> throw error;
        case null, default -> throw wrapped;
      }
    }
  }
}
