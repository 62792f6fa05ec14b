package dev.davit.lifecycle.runner;

import dev.davit.api.Allocation;
import dev.davit.api.Background;
import dev.davit.api.Environment;
import dev.davit.api.EventTypes;
import dev.davit.api.PluginException;
import dev.davit.api.data.Data;
import dev.davit.api.data.SharedKey;
import dev.davit.api.data.View;
import dev.davit.api.files.Directory;
import dev.davit.api.hook.AllocationContext;
import dev.davit.lifecycle.machine.Input;
import java.util.Objects;
import java.util.Optional;

/** What a hook is given. */
class ScopeContext implements AllocationContext {
  private final Scope<?> scope;
  private final HookInstance<?> instance;

  ScopeContext(Scope<?> scope, HookInstance<?> instance) {
    this.scope = scope;
    this.instance = instance;
  }

  @Override
  public Allocation allocation() {
    return scope.runner().assignment();
  }

  @Override
  public Directory allocationDirectory() {
    return scope.runner().directory();
  }

  @Override
  public Environment environment() {
    return scope.environment();
  }

  @Override
  public Data config() throws PluginException {
    try {
      return writtenConfig(instance.name())
          .map(written -> written.mapTexts(scope.environment()::interpolateStrictly))
          .map(instance::applySchema)
          .orElse(Data.EMPTY);
    } catch (IllegalArgumentException mistake) {
      throw PluginException.fatal(String.valueOf(mistake.getMessage()))
          .asEvent(EventTypes.FAILED_VALIDATION);
    }
  }

  Optional<Data> writtenConfig(String hook) {
    return allocation().group().hookConfig(hook);
  }

  @Override
  public Data state() {
    return scope.ledger().hook(instance.name()).state().data();
  }

  @Override
  public void save(Data state) throws InterruptedException {
    instance.save(Objects.requireNonNull(state));
  }

  @Override
  public <T extends View> void share(SharedKey<T> key, T value) {
    String name = Objects.requireNonNull(key.name());
    Data data = Objects.requireNonNull(value.data());
    instance.ifAttached(() -> scope.share(name, data));
  }

  @Override
  public <T extends View> Optional<T> shared(SharedKey<T> key) {
    return scope.shared(key);
  }

  @Override
  public <T extends View> T awaitShared(SharedKey<T> key) throws InterruptedException {
    return scope.awaitShared(key);
  }

  @Override
  public void emit(String type, String message) {
    Objects.requireNonNull(type);
    instance.ifAttached(() -> scope.note(type, message));
  }

  @Override
  public void reportCheck(String name, boolean passing) {
    String key = scope.name() + "/" + instance.name() + "/" + Objects.requireNonNull(name);
    instance.ifAttached(() -> scope.runner().post(new Input.Checked(key, passing)));
  }

  @Override
  public void reportTrouble(String text) {
    Input trouble = new Input.Troubled(scope.name() + "/" + instance.name(), text.strip());
    instance.ifAttached(() -> scope.runner().post(trouble));
  }

  @Override
  public void spawn(String name, Background work) {
    instance.spawn(name, work);
  }
}
