package dev.davit.hcl.functions;

import dev.davit.hcl.Type;
import dev.davit.hcl.Value;
import dev.davit.hcl.ValueException;
import dev.davit.hcl.value.Conversion;
import dev.davit.hcl.value.Unification;
import dev.davit.hcl.value.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Lists, sets and maps. */
enum CollectionFunction implements Builtin {
  CHUNKLIST,
  COALESCE,
  COALESCELIST,
  COMPACT,
  CONCAT,
  CONTAINS,
  DISTINCT,
  ELEMENT,
  FLATTEN,
  INDEX,
  KEYS,
  LENGTH,
  LOOKUP,
  MERGE,
  RANGE,
  SETINTERSECTION,
  SETPRODUCT,
  SETUNION,
  SLICE,
  SORT,
  VALUES,
  ZIPMAP;

  private static final int LONGEST_RANGE = 1024;
  private static final Type ANY_LIST = new Type.ListOf(Type.ANY);

  @Override
  public Arity arity() {
    return switch (this) {
      case COMPACT, DISTINCT, FLATTEN, KEYS, LENGTH, SORT, VALUES -> Arity.exactly(1);
      case CHUNKLIST, CONTAINS, ELEMENT, INDEX, ZIPMAP -> Arity.exactly(2);
      case LOOKUP, SLICE -> Arity.exactly(3);
      case MERGE -> Arity.atLeast(0);
      case COALESCE, COALESCELIST, CONCAT, SETINTERSECTION, SETUNION -> Arity.atLeast(1);
      case SETPRODUCT -> Arity.atLeast(2);
      case RANGE -> new Arity(1, 3);
    };
  }

  @Override
  public boolean readsWholeArguments() {
    return this != ELEMENT && this != INDEX && this != LENGTH && this != LOOKUP;
  }

  @Override
  public Value call(Arguments in) {
    return switch (this) {
      case CHUNKLIST -> chunks(in.get(0).convert(ANY_LIST), in.whole(1));
      case COALESCE -> first(Conversion.alike(in.values(), Type.ANY), value -> true);
      case COALESCELIST -> firstWithElements(in.values());
      case COMPACT ->
          Values.strings(
              in.list(0).stream()
                  .filter(value -> !value.isNull())
                  .map(Value::asString)
                  .filter(text -> !text.isEmpty())
                  .toList());
      case CONCAT -> concat(in.values());
      case CONTAINS -> contains(in.list(0), in.get(1));
      case DISTINCT -> distinct(in.get(0).convert(ANY_LIST));
      case ELEMENT -> element(ordered(in.get(0)), in.whole(1));
      case FLATTEN -> Values.tuple(flatten(in.list(0), new ArrayList<>()));
      case INDEX -> index(in.get(0), in.budget().weigh(in.get(1)));
      case KEYS -> keys(in.get(0));
      case LENGTH -> length(in.get(0));
      case LOOKUP ->
          lookup(in.get(0), in.budget().weigh(in.get(1)).asString(), in.budget().weigh(in.get(2)));
      case MERGE -> merge(in.values());
      case RANGE -> range(in);
      case SETINTERSECTION -> Sets.intersection(in.values());
      case SETPRODUCT -> Sets.product(in.values(), in.budget());
      case SETUNION -> Sets.union(in.values());
      case SLICE -> slice(in.get(0), in.whole(1), in.whole(2));
      case SORT -> Values.strings(in.strings(0).stream().sorted(Values.TEXT_ORDER).toList());
      case VALUES -> shapedLike(in.get(0), List.copyOf(in.get(0).asMap().values()));
      case ZIPMAP -> zip(in.strings(0), in.get(1));
    };
  }

  private static List<Value> ordered(Value list) {
    if (list.type() instanceof Type.SetOf) {
      throw Conversion.mismatch("a list", list);
    }
    return list.asList();
  }

  /** A list if the elements came from a list or a map, and otherwise a tuple. */
  private static Value shapedLike(Value origin, List<Value> elements) {
    return isUniform(origin)
        ? Values.list(Unification.parts(origin.type()).getFirst(), elements)
        : Values.tuple(elements);
  }

  private static Value keys(Value map) {
    Value keys = Values.strings(map.asMap().keySet());
    return isUniform(map) ? keys : Values.tuple(keys.asList());
  }

  private static boolean isUniform(Value collection) {
    return collection.type() instanceof Type.ListOf || collection.type() instanceof Type.MapOf;
  }

  private static Value chunks(Value list, long size) {
    if (size < 0) {
      throw new ValueException("The size must not be negative.");
    }
    List<Value> elements = list.asList();
    int step = (int) (size == 0 ? elements.size() : Math.min(size, elements.size()));
    List<Value> chunks = new ArrayList<>();
    for (int start = 0; start < elements.size(); start += step) {
      chunks.add(
          shapedLike(list, elements.subList(start, Math.min(start + step, elements.size()))));
    }
    return Values.list(list.type(), chunks);
  }

  private static Value first(List<Value> values, Predicate<Value> wanted) {
    return values.stream()
        .filter(value -> !value.isNull() && wanted.test(value))
        .findFirst()
        .orElseThrow(() -> new ValueException("No argument has a value."));
  }

  private static Value firstWithElements(List<Value> lists) {
    for (Value list : lists) {
      if (!(list.type() instanceof Type.ListOf || list.type() instanceof Type.TupleOf)) {
        throw Conversion.mismatch("a list", list);
      }
    }
    return first(lists, list -> !list.asList().isEmpty());
  }

  private static Value contains(List<Value> elements, Value wanted) {
    if (wanted.isNull()) {
      throw new ValueException("The value to look for must not be null.");
    }
    return Value.of(elements.stream().anyMatch(element -> Values.equal(element, wanted)));
  }

  private static Value concat(List<Value> lists) {
    Value all = Values.tuple(lists.stream().flatMap(list -> ordered(list).stream()).toList());
    return lists.stream().allMatch(CollectionFunction::isUniform)
        ? Unification.of(lists.stream().map(Value::type).toList()).map(all::convert).orElse(all)
        : all;
  }

  private static Value distinct(Value list) {
    Set<Value> seen = new TreeSet<>(Values.setOrder());
    return shapedLike(list, list.asList().stream().filter(seen::add).toList());
  }

  private static Value element(List<Value> elements, long index) {
    if (elements.isEmpty()) {
      throw new ValueException("The list is empty.");
    }
    return elements.get(Math.floorMod(index, elements.size()));
  }

  private static List<Value> flatten(List<Value> elements, List<Value> into) {
    for (Value element : elements) {
      if (element instanceof Value.Sequence inner) {
        flatten(inner.elements(), into);
      } else {
        into.add(element);
      }
    }
    return into;
  }

  private static Value index(Value collection, Value key) {
    Value found;
    if (collection.type() instanceof Type.MapOf) {
      found = collection.asMap().get(key.asString());
    } else {
      List<Value> elements = ordered(collection);
      if (!(key instanceof Value.Numeric)) {
        throw new ValueException("This gives the element at a number; it does not search a list.");
      }
      found =
          key.asLong() >= 0 && key.asLong() < elements.size()
              ? elements.get((int) key.asLong())
              : null;
    }
    if (found == null) {
      throw new ValueException("There is no element at " + Values.quote(key.asString()) + ".");
    }
    return found;
  }

  private static Value length(Value value) {
    if (value instanceof Value.Text) {
      throw new ValueException("For the length of a string, use strlen().");
    }
    if (value.type() instanceof Type.ObjectOf) {
      throw new ValueException("For the size of an object, use length(keys(...)).");
    }
    return Value.of(
        value instanceof Value.Mapping map ? map.entries().size() : value.asList().size());
  }

  private static Value lookup(Value map, String key, Value fallback) {
    if (fallback.isNull()) {
      throw new ValueException("The default must not be null.");
    }
    return map.asMap()
        .getOrDefault(
            key,
            map.type() instanceof Type.MapOf(Type element) ? fallback.convert(element) : fallback);
  }

  private static Value merge(List<Value> maps) {
    Map<String, Value> entries = new HashMap<>();
    maps.stream().filter(map -> !map.isNull()).forEach(map -> entries.putAll(map.asMap()));
    List<Type> types = maps.stream().map(Value::type).distinct().toList();
    return types.size() == 1 && types.getFirst() instanceof Type.MapOf(Type element)
        ? Values.map(element, entries)
        : Values.object(entries);
  }

  private static Value range(Arguments in) {
    BigDecimal start = in.count() == 1 ? BigDecimal.ZERO : in.number(0);
    BigDecimal end = in.number(in.count() == 1 ? 0 : 1);
    BigDecimal step =
        in.count() == 3 ? in.number(2) : BigDecimal.valueOf(end.compareTo(start) < 0 ? -1 : 1);
    if (step.signum() == 0 || end.subtract(start).signum() * step.signum() < 0) {
      throw new ValueException("The step must lead from the start to the end.");
    }
    List<Value> numbers = new ArrayList<>();
    for (BigDecimal next = start;
        end.subtract(next).signum() * step.signum() > 0;
        next = next.add(step)) {
      if (numbers.size() == LONGEST_RANGE) {
        throw new ValueException("The range is longer than the limit of " + LONGEST_RANGE + ".");
      }
      numbers.add(in.budget().weigh(Value.of(next)));
    }
    return Values.list(Type.NUMBER, numbers);
  }

  private static Value slice(Value list, long start, long end) {
    List<Value> elements = ordered(list);
    if (start < 0 || start > end || end > elements.size()) {
      throw new ValueException(
          "A list of " + elements.size() + " has no slice from " + start + " to " + end + ".");
    }
    return shapedLike(list, elements.subList((int) start, (int) end));
  }

  private static Value zip(List<String> keys, Value values) {
    List<Value> elements = ordered(values);
    if (keys.size() != elements.size()) {
      throw new ValueException(
          "There are " + keys.size() + " keys, but " + elements.size() + " values.");
    }
    Map<String, Value> entries = new HashMap<>();
    for (int i = 0; i < keys.size(); i++) {
      entries.put(keys.get(i), elements.get(i));
    }
    return values.type() instanceof Type.ListOf(Type element)
        ? Values.map(element, entries)
        : Values.object(entries);
  }
}
