package dev.davit.scheduler;

import dev.davit.api.job.Group;
import dev.davit.api.job.Job;
import dev.davit.jobspec.Jobs;
import dev.davit.scheduler.Diff.Field;
import dev.davit.scheduler.plan.Changes;
import dev.davit.store.JobVersion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares two versions of a job by their JSON, so that a new field needs no work here. */
final class JobDiff {
  private static final Set<String> OF_SERVER =
      Set.of(
          "ID",
          "Status",
          "StatusDescription",
          "Stable",
          "Version",
          "CreateIndex",
          "ModifyIndex",
          "JobModifyIndex",
          "Payload",
          "Update");

  /** Maps whose keys are the user's, and which are shown as fields of their block. */
  private static final Set<String> MAPS =
      Set.of(
          "Meta",
          "Env",
          "CanaryMeta",
          "TaggedAddresses",
          "GetterOptions",
          "GetterHeaders",
          "Args",
          "Header");

  /** Bodies that only a plugin understands, which are shown flat. */
  private static final Set<String> OPAQUE = Set.of("Config", "Policy");

  private static final Map<String, String> TITLES =
      Map.of(
          "Affinities", "Affinity",
          "Identities", "Identity",
          "ScalingPolicies", "Scaling",
          "DynamicPorts", "Dynamic Port",
          "ReservedPorts", "Static Port");

  /** The fields by which a changed block is known again in a list. */
  private static final List<String> IDENTIFYING = List.of("Name", "Label", "DestPath", "Attribute");

  private JobDiff() {}

  static Diff between(Optional<JobVersion> before, JobVersion after) {
    Map<?, ?> old = before.map(JobDiff::json).orElse(Map.of());
    Optional<Job> oldJob = before.map(JobVersion::job);
    return withMembers(
        after.job().id(),
        old,
        json(after),
        "TaskGroups",
        (one, other) -> group(one, other, oldJob, after.job()));
  }

  private static Map<?, ?> json(JobVersion version) {
    Map<String, @Nullable Object> json = Jobs.toJson(version.job());
    json.keySet().removeAll(OF_SERVER);
    json.put("Stop", version.stopped());
    return json;
  }

  private static Diff group(Map<?, ?> before, Map<?, ?> after, Optional<Job> oldJob, Job job) {
    String name = nameOf(before, after);
    Diff diff =
        withMembers(
            name,
            without(before, "Name"),
            without(after, "Name"),
            "Tasks",
            (one, other) ->
                task(one, other, oldJob.flatMap(it -> it.group(name)), job.group(name)));
    List<Field> fields = diff.fields().stream().map(JobDiff::annotated).toList();
    return new Diff(diff.type(), name, fields, diff.objects(), diff.members(), List.of());
  }

  private static Field annotated(Field field) {
    if (!field.name().equals("Count")) {
      return field;
    }
    boolean grows = Long.parseLong("0" + field.after()) > Long.parseLong("0" + field.before());
    return new Field(
        field.type(),
        field.name(),
        field.before(),
        field.after(),
        List.of(grows ? "forces create" : "forces destroy"));
  }

  private static Diff task(
      Map<?, ?> before, Map<?, ?> after, Optional<Group> oldGroup, Optional<Group> group) {
    String name = nameOf(before, after);
    Diff diff = block(name, without(before, "Name"), without(after, "Name"));
    List<String> forces =
        switch (diff.type()) {
          case NONE -> List.of();
          case ADDED -> List.of("forces create");
          case DELETED -> List.of("forces destroy");
          case EDITED ->
              Changes.replaceTask(
                      oldGroup.flatMap(it -> it.task(name)).orElseThrow(),
                      group.flatMap(it -> it.task(name)).orElseThrow())
                  ? List.of("forces create/destroy update")
                  : List.of("forces in-place update");
        };
    return new Diff(diff.type(), name, changed(diff.fields()), diff.objects(), List.of(), forces);
  }

  private static Diff withMembers(
      String name,
      Map<?, ?> before,
      Map<?, ?> after,
      String key,
      BiFunction<Map<?, ?>, Map<?, ?>, Diff> compare) {
    Diff own = block(name, without(before, key), without(after, key));
    Map<String, Map<?, ?>> old = byName(before.get(key));
    Map<String, Map<?, ?>> next = byName(after.get(key));
    List<Diff> members =
        union(old, next).stream()
            .map(
                member ->
                    compare.apply(
                        old.getOrDefault(member, Map.of()), next.getOrDefault(member, Map.of())))
            .toList();
    boolean edited =
        own.type() == Diff.Type.NONE
            && members.stream().anyMatch(member -> member.type() != Diff.Type.NONE);
    return new Diff(
        edited ? Diff.Type.EDITED : own.type(),
        name,
        changed(own.fields()),
        own.objects(),
        members,
        List.of());
  }

  /** An empty map stands for a block that is absent. */
  private static Diff block(String name, Map<?, ?> before, Map<?, ?> after) {
    Map<String, String> old = new HashMap<>();
    Map<String, String> next = new HashMap<>();
    List<Diff> objects = new ArrayList<>();
    for (String key : union(before, after)) {
      Object one = before.get(key);
      Object other = after.get(key);
      Object either = other == null ? one : other;
      if (OPAQUE.contains(name)
          || MAPS.contains(key)
          || !(either instanceof Map || either instanceof List)) {
        flatten(key, one, old);
        flatten(key, other, next);
      } else if (key.equals("Volumes")) {
        objects.addAll(
            blocks("Volume", List.copyOf(map(one).values()), List.copyOf(map(other).values())));
      } else if (either instanceof Map) {
        objects.add(block(key, map(one), map(other)));
      } else if (Stream.concat(list(one).stream(), list(other).stream())
          .anyMatch(Map.class::isInstance)) {
        objects.addAll(
            blocks(TITLES.getOrDefault(key, key.replaceFirst("s$", "")), list(one), list(other)));
      } else {
        objects.add(texts(key, list(one), list(other)));
      }
    }
    List<Field> fields =
        union(old, next).stream()
            .map(
                key ->
                    field(
                        key,
                        old.getOrDefault(key, ""),
                        next.getOrDefault(key, ""),
                        old.containsKey(key) != next.containsKey(key) && key.endsWith("]")))
            .toList();
    return typed(name, before.isEmpty(), after.isEmpty(), fields, objects);
  }

  /** Leaves out the blocks that both lists have, and pairs the others by name. */
  private static List<Diff> blocks(String title, List<?> before, List<?> after) {
    List<Map<?, ?>> gone = new ArrayList<>();
    before.forEach(block -> gone.add(map(block)));
    List<Diff> diffs = new ArrayList<>();
    List<Map<?, ?>> added = new ArrayList<>();
    for (Object block : after) {
      if (!gone.remove(map(block))) {
        added.add(map(block));
      }
    }
    for (Map<?, ?> block : added) {
      Optional<Map<?, ?>> earlier =
          gone.stream()
              .filter(old -> title.equals("Network") || isNamesake(old, block))
              .findFirst();
      earlier.ifPresent(gone::remove);
      diffs.add(block(title, earlier.orElse(Map.of()), block));
    }
    gone.forEach(block -> diffs.add(block(title, block, Map.of())));
    return diffs;
  }

  private static boolean isNamesake(Map<?, ?> one, Map<?, ?> other) {
    return IDENTIFYING.stream()
        .filter(one::containsKey)
        .limit(1)
        .anyMatch(key -> Objects.equals(one.get(key), other.get(key)));
  }

  private static Diff texts(String name, List<?> before, List<?> after) {
    Set<String> old = before.stream().map(String::valueOf).collect(Collectors.toSet());
    Set<String> next = after.stream().map(String::valueOf).collect(Collectors.toSet());
    List<Field> fields =
        Stream.concat(old.stream(), next.stream())
            .distinct()
            .sorted()
            .map(
                text ->
                    field(
                        name,
                        old.contains(text) ? text : "",
                        next.contains(text) ? text : "",
                        false))
            .toList();
    return typed(name, before.isEmpty(), after.isEmpty(), fields, List.of());
  }

  private static Diff typed(
      String name, boolean wasAbsent, boolean isAbsent, List<Field> fields, List<Diff> objects) {
    List<Diff> changed =
        objects.stream().filter(object -> object.type() != Diff.Type.NONE).toList();
    Diff.Type type = Diff.Type.NONE;
    if (wasAbsent != isAbsent) {
      type = wasAbsent ? Diff.Type.ADDED : Diff.Type.DELETED;
    } else if (!changed(fields).isEmpty() || !changed.isEmpty()) {
      type = Diff.Type.EDITED;
    }
    return new Diff(type, name, fields, changed, List.of(), List.of());
  }

  private static List<Field> changed(List<Field> fields) {
    return fields.stream().filter(field -> field.type() != Diff.Type.NONE).toList();
  }

  /** An entry that comes or goes is a change even if its value is empty. */
  private static Field field(String name, String before, String after, boolean comesOrGoes) {
    Diff.Type type = Diff.Type.EDITED;
    if (before.equals(after)) {
      type = comesOrGoes ? Diff.Type.EDITED : Diff.Type.NONE;
    } else if (before.isEmpty() || after.isEmpty()) {
      type = before.isEmpty() ? Diff.Type.ADDED : Diff.Type.DELETED;
    }
    return new Field(type, name, before, after, List.of());
  }

  private static void flatten(String path, @Nullable Object value, Map<String, String> flat) {
    switch (value) {
      case null -> {}
      case Map<?, ?> map -> map.forEach((key, item) -> flatten(path + "[" + key + "]", item, flat));
      case List<?> list ->
          IntStream.range(0, list.size())
              .forEach(i -> flatten(path + "[" + i + "]", list.get(i), flat));
      default -> flat.put(path, value.toString());
    }
  }

  private static String nameOf(Map<?, ?> before, Map<?, ?> after) {
    return String.valueOf((after.isEmpty() ? before : after).get("Name"));
  }

  private static Map<String, Map<?, ?>> byName(@Nullable Object blocks) {
    Map<String, Map<?, ?>> named = new HashMap<>();
    list(blocks).forEach(block -> named.put(String.valueOf(map(block).get("Name")), map(block)));
    return named;
  }

  private static Set<String> union(Map<?, ?> one, Map<?, ?> other) {
    return Stream.concat(one.keySet().stream(), other.keySet().stream())
        .map(String::valueOf)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static Map<?, ?> without(Map<?, ?> block, String key) {
    Map<?, ?> rest = new HashMap<>(block);
    rest.remove(key);
    return rest;
  }

  private static Map<?, ?> map(@Nullable Object value) {
    return value instanceof Map<?, ?> map ? map : Map.of();
  }

  private static List<?> list(@Nullable Object value) {
    return value instanceof List<?> list ? list : List.of();
  }
}
