package dev.davit.cli.build;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Each way in which Java links code late, with what comes of it. */
public final class Idioms implements Callable<List<Object>> {
  private final List<Object> results = new ArrayList<>();

  private record Mixed(
      boolean flag, char letter, long count, double ratio, float part, @Nullable String text) {}

  private record Empty() {}

  private interface Greeter {
    String name();

    default Supplier<String> greeting() {
      return () -> prefix(name()) + name();
    }

    private static String prefix(Object of) {
      return switch (of) {
        case String _ -> "Hello, ";
        default -> "";
      };
    }
  }

  private interface Counter {
    Counter NONE = none();

    int count();

    default boolean isNone() {
      return count() == 0;
    }
  }

  private static final class Listing extends ArrayList<String> {
    private static final long serialVersionUID = 1;

    private Listing() {
      super(List.of("a", "b", "c"));
    }

    int shortened() {
      Function<Integer, Integer> shorten =
          by -> {
            removeRange(0, by);
            return size();
          };
      Supplier<Integer> inherited = super::size;
      return shorten.apply(1) + inherited.get();
    }
  }

  @Override
  public List<Object> call() {
    results.add(none().isNone() && Counter.NONE.isNone());
    captures(1L << 40, 0.5, "text");
    references();
    conversions();
    records();
    Stream.of(null, "", "long text", 7, new int[0], 1.5).map(Idioms::kindOf).forEach(results::add);
    return results;
  }

  private void captures(long wide, double fraction, String text) {
    BiFunction<Long, String, String> all = (a, b) -> wide + a + b + fraction + text + twice(1);
    results.add(all.apply(1L, "b"));
    Supplier<Supplier<String>> constant = () -> () -> "same";
    results.add(constant.get().equals(constant.get()));
    Greeter greeter = () -> text;
    results.add(greeter.greeting().get());
  }

  private void references() {
    Supplier<Listing> privateConstructor = Listing::new;
    IntFunction<String[]> array = String[]::new;
    Function<Integer, Long> privateMethod = this::twice;
    Function<CharSequence, Integer> ofInterface = CharSequence::length;
    Supplier<List<String>> ofStaticInterface = List::of;
    Function<String, List<String>> variadic = Arrays::asList;
    results.add(privateConstructor.get().shortened());
    results.add(array.apply(3).length);
    results.add(privateMethod.apply(4));
    results.add(ofInterface.apply("four"));
    results.add(ofStaticInterface.get());
    results.add(variadic.apply("one"));
  }

  private void conversions() {
    ToLongFunction<String> widened = String::length;
    ToDoubleFunction<Integer> unboxedAndWidened = Math::sqrt;
    ToIntFunction<List<Integer>> generic = List::getFirst;
    ToIntFunction<Character> letter = Integer::valueOf;
    Predicate<List<Boolean>> flag = List::getFirst;
    Consumer<Integer> discarded = this::twice;
    LongSupplier boxed = "12"::length;
    discarded.accept(1);
    results.add(widened.applyAsLong("abc"));
    results.add(unboxedAndWidened.applyAsDouble(9));
    results.add(generic.applyAsInt(List.of(5)));
    results.add(letter.applyAsInt('a'));
    results.add(flag.test(List.of(true)));
    results.add(boxed.getAsLong());
  }

  private void records() {
    List<Object> values =
        Arrays.asList(
            new Mixed(true, 'a', 1, Double.NaN, 0f, null),
            new Mixed(true, 'a', 1, Double.NaN, 0f, null),
            new Mixed(false, 'a', 1, Double.NaN, 0f, null),
            new Mixed(true, 'b', 1, Double.NaN, 0f, null),
            new Mixed(true, 'a', 1L << 40, Double.NaN, 0f, null),
            new Mixed(true, 'a', 1, 2, 0f, null),
            new Mixed(true, 'a', 1, Double.NaN, -0f, null),
            new Mixed(true, 'a', 1, Double.NaN, 0f, "text"),
            new Empty(),
            new Empty());
    for (Object value : values) {
      results.add(value.hashCode());
      results.add(value.equals(null));
      results.add(values.stream().map(value::equals).toList());
    }
  }

  private static String kindOf(@Nullable Object value) {
    return switch (value) {
      case null -> "null";
      case String text when text.isEmpty() -> "empty";
      case Integer _, Long _ -> "whole";
      case CharSequence _ -> "text";
      case int[] _ -> "array";
      default -> "other";
    };
  }

  private static Counter none() {
    return () -> 0;
  }

  private long twice(int number) {
    return 2L * number;
  }
}
