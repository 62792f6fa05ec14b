package dev.davit.lifecycle.plugins;

import dev.davit.api.Plugin;
import dev.davit.api.PluginException;
import dev.davit.api.driver.ProcessLauncher;
import dev.davit.api.extension.Extension;
import dev.davit.api.extension.Once;
import dev.davit.api.extension.Peer;
import dev.davit.api.extension.Waits;
import dev.davit.api.remote.Custodian;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Carries calls from one plugin to another, which may be swapped before or during any of them. */
public record Broker(Roster roster) {
  /** A call of the custodian. */
  public interface Question<T> {
    T of(Custodian custodian) throws Exception;
  }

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

  /** Calls the plugin that keeps custody of remote tasks; of several, the first by name. */
  public <T> T askCustodian(Question<T> question) throws PluginFailure, InterruptedException {
    String name = all(Custodian.class).keySet().stream().findFirst().orElse("");
    Roster.Use<T> use =
        plugin -> plugin.guard().call(() -> question.of((Custodian) plugin.offer().plugin()));
    return roster
        .use(name, Roster.IMPATIENT, () -> {}, use)
        .orElseThrow(() -> new PluginFailure("no running bundle keeps custody of remote tasks"));
  }

  public Peer peer(String name) {
    return standIn(Peer.class, name);
  }

  private @Nullable Object call(
      Class<?> type, String name, Method method, Object @Nullable [] arguments)
      throws PluginException, InterruptedException {
    AtomicBoolean begun = new AtomicBoolean();
    Roster.Use<Optional<Object>> use =
        plugin -> {
          if (!type.isInstance(plugin.offer().plugin())) {
            throw new PluginFailure("the plugin \"" + name + "\" is no " + type.getSimpleName());
          }
          Callable<Optional<Object>> body =
              () -> {
                if (begun.getAndSet(true) && method.isAnnotationPresent(Once.class)) {
                  throw PluginException.recoverable("\"" + name + "\" was swapped during the call");
                }
                return Optional.ofNullable(invoke(plugin.offer().plugin(), method, arguments));
              };
          return method.isAnnotationPresent(Waits.class)
              ? plugin.guard().waitFor(body)
              : plugin.guard().call(body);
        };
    try {
      // Boot waits for drivers to find their tasks, and some ask a launcher to.
      return roster
          .use(name, type.equals(ProcessLauncher.class), Roster.IMPATIENT, () -> {}, use)
          .orElseThrow(
              () -> PluginException.recoverable("no running bundle provides \"" + name + "\""))
          .orElse(null);
    } catch (PluginFailure failure) {
      throw failure.toException();
    }
  }

  private static @Nullable Object invoke(
      Plugin plugin, Method method, Object @Nullable [] arguments) throws Exception {
    try {
      return method.invoke(plugin, arguments);
    } catch (InvocationTargetException wrapped) {
      switch (wrapped.getCause()) {
        case Exception exception -> throw exception;
        case Error error -> throw error;
        case null, default -> throw wrapped;
      }
    }
  }
}
