package dev.davit.deploy.swap;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.apache.felix.framework.Felix;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceRegistration;
import org.osgi.framework.hooks.resolver.ResolverHook;
import org.osgi.framework.hooks.resolver.ResolverHookFactory;

class ResolutionTest {
  private Felix felix;
  private ServiceRegistration<?> hookOfTheSwap;

  @BeforeEach
  void startFelix(@TempDir Path cache) throws Exception {
    felix = new Felix(Map.of(Constants.FRAMEWORK_STORAGE, cache.toString()));
    felix.start();
  }

  @AfterEach
  void stopFelix() throws Exception {
    felix.stop();
    felix.waitForStop(0);
  }

  @Test
  void aBundleThatIsBeingResolvedAsASwapEndsStillStarts() throws Exception {
    Bundle arriving = install("arriving");
    Bundle other = install("other");
    Installed installed = new Installed(contextThatPutsOffUnregistering(), null, Set.of());
    new Resolution(installed, List.of(arriving), List.of()).resolve();
    ResolverHook midway =
        proxy(
            ResolverHook.class,
            (_, method, _) -> {
              if (method.getName().equals("end")) {
                hookOfTheSwap.unregister();
              }
              return null;
            });
    felix.getBundleContext().registerService(ResolverHookFactory.class, _ -> midway, null);

    other.start();

    assertThat(arriving.getState()).isEqualTo(Bundle.RESOLVED);
    assertThat(other.getState()).isEqualTo(Bundle.ACTIVE);
  }

  private BundleContext contextThatPutsOffUnregistering() {
    return proxy(
        BundleContext.class,
        (_, method, arguments) -> {
          Object result = method.invoke(felix.getBundleContext(), arguments);
          if (result instanceof ServiceRegistration<?> registration) {
            hookOfTheSwap = registration;
            return proxy(ServiceRegistration.class, (_, _, _) -> null);
          }
          return result;
        });
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }

  private Bundle install(String name) throws Exception {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest.getMainAttributes().putValue(Constants.BUNDLE_MANIFESTVERSION, "2");
    manifest.getMainAttributes().putValue(Constants.BUNDLE_SYMBOLICNAME, name);
    ByteArrayOutputStream jar = new ByteArrayOutputStream();
    new JarOutputStream(jar, manifest).close();
    return felix
        .getBundleContext()
        .installBundle("davit:" + name + "/1", new ByteArrayInputStream(jar.toByteArray()));
  }
}
