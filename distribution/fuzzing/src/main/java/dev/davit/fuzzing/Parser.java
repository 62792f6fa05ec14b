package dev.davit.fuzzing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.davit.api.data.Data;
import dev.davit.api.http.ApiException;
import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.Hcl;
import dev.davit.hcl.Inputs;
import dev.davit.hcl.Source;
import dev.davit.hook.template.EnvFiles;
import dev.davit.hook.template.engine.Template;
import dev.davit.hook.template.engine.TemplateException;
import dev.davit.hook.template.engine.functions.Builtin;
import dev.davit.hook.template.engine.functions.Host;
import dev.davit.hook.template.engine.value.Bytes;
import dev.davit.jobspec.Catalog;
import dev.davit.jobspec.Jobs;
import dev.davit.jobspec.Schedule;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The project's own parsers. None is given a way to files or to the network. */
enum Parser {
  HCL,
  JOB,
  CRON,
  TEMPLATE,
  ENV,
  FILTER;

  /** Of CPU, so that a busy machine finds nothing more than an idle one. */
  private static final Duration MOST_TIME = Duration.ofSeconds(10);

  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final Pattern JAVA_SHOWING =
      Pattern.compile("(?i)\\bjava\\.\\w+\\.|\\wException\\b|For input string|dev\\.davit\\.");
  private static final Instant NOW = Instant.parse("2026-03-04T17:06:07Z");
  private static final Catalog PLUGINS =
      Catalog.of(
          Source.of(
              "plugins.hcl",
              """
              format = 1
              driver "d" {}
              driver "typed" {
                config {
                  attribute "a" { type = list(number) }
                  block "b" {
                    attribute "a" { type = map(string) }
                  }
                }
              }
              """));

  /**
   * Throws unless the text is read or refused in words, and soon.
   *
   * @return what its author would be told
   */
  String check(byte[] text) {
    long start = THREADS.getCurrentThreadCpuTime();
    String told = read(text);
    if (THREADS.getCurrentThreadCpuTime() - start > MOST_TIME.toNanos()) {
      throw new AssertionError("It took more than " + MOST_TIME.toSeconds() + " s of CPU.");
    }
    if (showsJava(told, Bytes.text(text))) {
      throw new AssertionError("The message is Java's: " + told);
    }
    return told;
  }

  /** A message may quote its input, in any case. */
  static boolean showsJava(String message, String input) {
    String quotable = input.toLowerCase(Locale.ROOT);
    return JAVA_SHOWING
        .matcher(message)
        .results()
        .anyMatch(found -> !quotable.contains(found.group().toLowerCase(Locale.ROOT)));
  }

  private String read(byte[] text) {
    return switch (this) {
      case HCL -> hcl(Source.of("input", text));
      case JOB -> job(Source.of("input", text));
      case CRON -> cron(new String(text, UTF_8));
      case TEMPLATE -> template(Bytes.text(text));
      case ENV -> env(Bytes.text(text));
      case FILTER -> filter(new String(text, UTF_8));
    };
  }

  private static String hcl(Source source) {
    Diagnostics diagnostics = new Diagnostics();
    explained(Hcl.evaluate(source, Inputs.NONE, diagnostics), diagnostics);
    if (diagnostics.hasErrors()) {
      Diagnostics lenient = new Diagnostics();
      explained(Hcl.evaluateSettings(source, lenient), lenient);
    }
    return diagnostics.render();
  }

  private static String job(Source source) {
    Diagnostics parsing = new Diagnostics();
    explained(Jobs.parse(source, Inputs.NONE, true, parsing), parsing);
    Diagnostics checking = new Diagnostics();
    explained(Jobs.check(source, Inputs.NONE, PLUGINS, checking).map(Jobs::toJson), checking);
    return checking.render();
  }

  private static void explained(Optional<?> result, Diagnostics diagnostics) {
    if (result.isEmpty() && !diagnostics.hasErrors()) {
      throw new AssertionError("It was refused with no error.");
    }
  }

  private static String cron(String text) {
    Schedule schedule;
    try {
      schedule = Schedule.of(Data.EMPTY.with("cron", text).with("time_zone", "Europe/Berlin"));
    } catch (IllegalArgumentException e) {
      return messageOfOurOwn(e);
    }
    if (schedule.next(NOW).filter(next -> !next.isAfter(NOW)).isPresent()) {
      throw new AssertionError("The next launch is not in the future.");
    }
    return "";
  }

  private static String template(String text) {
    try {
      Template template = Template.parse(text, "", "");
      template.outsideFunctions();
      template.render(new BareHost(), false, 8 << 20);
      return "";
    } catch (TemplateException e) {
      return String.valueOf(e.getMessage());
    }
  }

  private static String env(String text) {
    try {
      EnvFiles.read(text);
      return "";
    } catch (IllegalArgumentException e) {
      return messageOfOurOwn(e);
    }
  }

  private static String filter(String text) {
    try {
      Filters.apply(text);
      return "";
    } catch (ApiException e) {
      return String.valueOf(e.getMessage());
    }
  }

  private static String messageOfOurOwn(RuntimeException refusal) {
    if (!refusal.getStackTrace()[0].getClassName().startsWith("dev.davit.")) {
      throw refusal;
    }
    return String.valueOf(refusal.getMessage());
  }

  private record BareHost() implements Host {
    @Override
    public Optional<String> variable(String name) {
      return name.isEmpty() ? Optional.empty() : Optional.of(name);
    }

    @Override
    public Instant now() {
      return NOW;
    }

    @Override
    public @Nullable Builtin function(String name) {
      return name.equals("now") ? Builtin.takes(0, _ -> NOW) : null;
    }
  }
}
