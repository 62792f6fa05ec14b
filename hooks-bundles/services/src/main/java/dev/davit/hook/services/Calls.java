package dev.davit.hook.services;

import dev.davit.api.Background;
import dev.davit.api.Backoff;
import dev.davit.api.services.CheckResult;
import dev.davit.api.services.Registration;
import dev.davit.api.services.ServiceRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;

/** Calls to a registry, whose failures are waited out rather than passed on. */
final class Calls {
  /** Hears how a registration's checks stand. */
  interface Listener {
    /** By check id. One that is left out is pending. */
    void results(Map<String, CheckResult> results) throws InterruptedException;

    void unknown(String problem) throws InterruptedException;
  }

  private Calls() {}

  static Optional<String> failureOf(Background call) throws InterruptedException {
    try {
      call.run();
      return Optional.empty();
    } catch (InterruptedException cancelled) {
      throw cancelled;
    } catch (Exception failure) {
      return Optional.of(Objects.requireNonNullElse(failure.getMessage(), failure.toString()));
    }
  }

  /** Asks until an answer comes. */
  static <T> T persist(Callable<T> question) throws InterruptedException {
    List<T> answers = new ArrayList<>();
    Backoff backoff = new Backoff();
    while (failureOf(() -> answers.add(question.call())).isPresent()) {
      backoff.pause();
    }
    return answers.getFirst();
  }

  /** Goes on until it is interrupted. */
  static void followChecks(ServiceRegistry registry, Registration registration, Listener listener)
      throws InterruptedException {
    Backoff backoff = new Backoff();
    Background following =
        () -> {
          List<CheckResult> seen = List.of();
          while (true) {
            seen = registry.awaitChecks(registration, seen);
            backoff.reset();
            listener.results(
                seen.stream()
                    .collect(
                        Collectors.toMap(CheckResult::checkId, it -> it, (first, _) -> first)));
          }
        };
    while (true) {
      listener.unknown(failureOf(following).orElseThrow());
      backoff.pause();
    }
  }
}
