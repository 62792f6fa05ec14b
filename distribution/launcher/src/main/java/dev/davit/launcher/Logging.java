package dev.davit.launcher;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.AppenderBase;
import ch.qos.logback.core.spi.ContextAwareBase;
import dev.davit.monitor.LogFields;
import java.io.PrintStream;
import java.time.temporal.ChronoUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends the log to standard error. Set up in code, as XML and patterns are slow to load. */
public final class Logging extends ContextAwareBase implements Configurator {
  private static final String OWN = "dev.davit";

  private static volatile boolean json;

  @Override
  public ExecutionStatus configure(LoggerContext context) {
    StandardError appender = new StandardError();
    appender.setContext(context);
    appender.start();
    context.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(appender);
    context.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.WARN);
    return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
  }

  /** Takes a {@code log_level}. */
  public static void setLevel(String name) {
    LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();
    Level level = Level.toLevel(name);
    context.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(level);
    // These libraries chatter, and at their finer levels would log requests with their tokens.
    Level quiet = level.isGreaterOrEqual(Level.WARN) ? level : Level.WARN;
    context.getLogger("org.eclipse.jetty").setLevel(quiet);
    context.getLogger("org.sqlite").setLevel(quiet);
    context.getLogger("com.cronutils").setLevel(quiet);
  }

  /** Takes {@code log_json}. */
  public static void setJson(boolean wanted) {
    json = wanted;
    // Java would print these by itself, on several lines.
    Thread.setDefaultUncaughtExceptionHandler(wanted ? Logging::uncaught : null);
  }

  private static void uncaught(Thread thread, Throwable error) {
    LoggerFactory.getLogger("agent").error("Thread {} has failed", thread.getName(), error);
  }

  /** The logger's name, short for our own. */
  static String sourceOf(ILoggingEvent event) {
    String name = event.getLoggerName();
    return name.startsWith(OWN + ".") ? name.substring(OWN.length() + 1) : name;
  }

  private static final class StandardError extends AppenderBase<ILoggingEvent> {
    /** Kept, as Gogo later puts one in its place that leads to the shell of the calling thread. */
    private final PrintStream stream = System.err;

    @Override
    protected void append(ILoggingEvent event) {
      stream.println(json ? JsonLine.of(event, LogFields.current()) : text(event));
    }

    private static String text(ILoggingEvent event) {
      StringBuilder line =
          new StringBuilder()
              .append(event.getInstant().truncatedTo(ChronoUnit.MILLIS))
              .append(" [")
              .append(event.getLevel())
              .append("] ")
              .append(sourceOf(event))
              .append(": ")
              .append(event.getFormattedMessage());
      if (event.getThrowableProxy() != null) {
        line.append('\n').append(ThrowableProxyUtil.asString(event.getThrowableProxy()).strip());
      }
      return line.toString();
    }
  }
}
