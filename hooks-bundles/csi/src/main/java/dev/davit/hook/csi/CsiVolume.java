package dev.davit.hook.csi;

import dev.davit.api.data.Data;
import dev.davit.api.data.View;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A volume's record. Its claims are part of it, so that one write checks and takes a claim. */
final class CsiVolume extends View {
  CsiVolume(Data data) {
    super(data);
  }

  CsiVolume with(String key, @Nullable Object value) {
    return new CsiVolume(data().with(key, value));
  }

  VolumeId id() {
    return new VolumeId(data().text("namespace"), data().text("id"));
  }

  String plugin() {
    return data().text("plugin");
  }

  /** What the plugin calls it. */
  String externalId() {
    return data().text("external_id");
  }

  List<Use> uses() {
    return data().blocks("capabilities").stream().map(Use::in).toList();
  }

  Data mountOptions() {
    return data().block("mount_options");
  }

  Map<String, String> secrets() {
    return data().textMap("secrets");
  }

  Map<String, String> parameters() {
    return data().textMap("parameters");
  }

  Map<String, String> context() {
    return data().textMap("context");
  }

  /** Whether a controller was ever seen to publish it. From then on, none is ever left out. */
  boolean needsController() {
    return data().flag("needs_controller");
  }

  boolean isBeingDeleted() {
    return data().flag("deleting");
  }

  List<Claim> claims() {
    return data().blocks("claims").stream().map(Claim::new).toList();
  }

  List<Claim> claimsOn(String node) {
    return claims().stream().filter(claim -> claim.node().equals(node)).toList();
  }

  CsiVolume withClaims(Stream<Claim> claims) {
    return with("claims", claims.map(Claim::data).toList());
  }

  CsiVolume without(Predicate<Claim> released) {
    return withClaims(claims().stream().filter(released.negate()));
  }

  /** Why waiting would not help this claim. */
  Optional<String> refusal(Claim claim) {
    if (!uses().contains(claim.use())) {
      return Optional.of(
          "%s cannot be used as %s: its capabilities are %s".formatted(id(), claim.use(), uses()));
    }
    if (claim.use().isReaderOnly() && !claim.isReadOnly()) {
      return Optional.of(
          "%s is asked for as %s, so the job must set read_only"
              .formatted(id(), claim.use().accessMode()));
    }
    return isBeingDeleted() ? Optional.of(id() + " is being deleted") : Optional.empty();
  }

  /** Whether a node with these topology segments can reach it. Their keys have no case. */
  boolean isReachableFrom(Map<String, String> segments) {
    Map<String, String> node = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    node.putAll(segments);
    List<Data> topologies = data().blocks("topologies");
    return topologies.isEmpty()
        || topologies.stream()
            .anyMatch(
                one -> one.keys().stream().allMatch(key -> one.text(key).equals(node.get(key))));
  }
}
