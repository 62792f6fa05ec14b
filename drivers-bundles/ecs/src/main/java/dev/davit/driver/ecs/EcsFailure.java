package dev.davit.driver.ecs;

import dev.davit.api.PluginException;
import java.io.IOException;
import java.util.Objects;
import java.util.stream.Stream;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.ecs.model.ClientException;
import software.amazon.awssdk.services.ecs.model.InvalidParameterException;

/** A call of ECS that failed, and what that says of its effect. */
final class EcsFailure extends Exception {
  /** What the caller may conclude. */
  enum Kind {
    /** It had no effect, and should be made again more slowly. */
    THROTTLED,
    /** It may have had its effect. */
    IN_DOUBT,
    /** It had no effect, and never will as it is. */
    INVALID,
    /** It had no effect, for a reason that may pass. */
    REFUSED
  }

  private final Kind kind;

  EcsFailure(Kind kind, String message) {
    super(message);
    this.kind = kind;
  }

  static EcsFailure of(String action, RuntimeException error) {
    if (error instanceof AwsServiceException answer) {
      String code =
          Objects.requireNonNullElse(
              answer.awsErrorDetails().errorCode(), "status " + answer.statusCode());
      String reason = answer.awsErrorDetails().errorMessage();
      return new EcsFailure(
          kindOf(answer),
          "ECS answered " + action + " with " + code + (reason == null ? "" : ": " + reason));
    }
    boolean onTheWire =
        Stream.<Throwable>iterate(error, Objects::nonNull, Throwable::getCause)
            .anyMatch(IOException.class::isInstance);
    String reason = error instanceof SdkException own ? own.rawMessage() : error.toString();
    return new EcsFailure(
        Kind.IN_DOUBT, action + (onTheWire ? " got no answer from ECS: " : " failed: ") + reason);
  }

  private static Kind kindOf(AwsServiceException answer) {
    if (answer.isThrottlingException()) {
      return Kind.THROTTLED;
    }
    if (answer.statusCode() >= 500) {
      return Kind.IN_DOUBT;
    }
    return answer instanceof InvalidParameterException || answer instanceof ClientException
        ? Kind.INVALID
        : Kind.REFUSED;
  }

  Kind kind() {
    return kind;
  }

  boolean isPassing() {
    return kind == Kind.THROTTLED || kind == Kind.IN_DOUBT;
  }

  PluginException forTheUser() {
    String message = String.valueOf(getMessage());
    return kind == Kind.INVALID
        ? PluginException.fatal(message)
        : PluginException.recoverable(message);
  }
}
