package dev.davit.cli.remote;

import dev.davit.hcl.ValueException;
import dev.davit.jobspec.codec.Durations;
import java.time.Duration;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a flag's duration, written as in a job file. */
public final class DurationFlag implements ITypeConverter<Duration> {
  @Override
  public Duration convert(String text) {
    try {
      Duration duration = Duration.ofNanos(Durations.parse(text));
      if (duration.isNegative()) {
        throw new TypeConversionException("A duration cannot be negative.");
      }
      return duration;
    } catch (ValueException e) {
      throw new TypeConversionException(String.valueOf(e.getMessage()));
    }
  }
}
