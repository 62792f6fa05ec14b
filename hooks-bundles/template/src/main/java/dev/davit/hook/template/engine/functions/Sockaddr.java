package dev.davit.hook.template.engine.functions;

import static dev.davit.hook.template.engine.functions.Builtin.takes;

import dev.davit.hook.template.engine.value.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The small language of {@code sockaddr}, which picks among this machine's addresses. */
final class Sockaddr implements Host {
  private final Host outer;

  private Sockaddr(Host outer) {
    this.outer = outer;
  }

  static String evaluate(Call call) {
    String expression = Texts.join(call.values(), " ", call.budget());
    return call.rendering()
        .evaluate("{{ " + expression + " }}", new Sockaddr(call.rendering().host()));
  }

  @Override
  public Optional<String> variable(String name) {
    return Optional.empty();
  }

  @Override
  public Instant now() {
    return outer.now();
  }

  @Override
  public @Nullable Builtin function(String name) {
    return switch (name) {
      case "GetAllInterfaces" -> takes(0, _ -> Address.all());
      case "GetDefaultInterfaces" ->
          takes(0, _ -> Address.all().stream().filter(onDefaultRoute()).toList());
      case "GetPrivateInterfaces" -> takes(0, _ -> usable(Address::isPrivate));
      case "GetPublicInterfaces" -> takes(0, _ -> usable(address -> !address.isPrivate()));
      case "GetPrivateIP", "GetPrivateIPs" -> takes(0, _ -> ips(name, Address::isPrivate));
      case "GetPublicIP", "GetPublicIPs" ->
          takes(0, _ -> ips(name, address -> !address.isPrivate()));
      case "GetInterfaceIP", "GetInterfaceIPs" ->
          takes(1, call -> ips(name, selector("name", call, 0)));
      case "include", "exclude" ->
          takes(
              3,
              call -> {
                Predicate<Address> selected = selector(call.text(0), call, 1);
                return addresses(call)
                    .filter(name.equals("include") ? selected : selected.negate())
                    .toList();
              });
      case "sort" -> takes(2, call -> addresses(call).sorted(order(call.text(0))).toList());
      case "limit" -> takes(2, call -> addresses(call).limit(Math.max(0, call.size(0))).toList());
      case "offset" ->
          takes(
              2,
              call -> {
                int skipped = call.size(0) < 0 ? call.list(1).size() + call.size(0) : call.size(0);
                return addresses(call).skip(Math.max(0, skipped)).toList();
              });
      case "unique" ->
          takes(
              2,
              call -> {
                Set<String> seen = new HashSet<>();
                return addresses(call)
                    .filter(address -> seen.add(address.attribute(call.text(0))))
                    .toList();
              });
      case "attr" -> takes(2, call -> attributes(call).findFirst().orElse(""));
      case "join" ->
          takes(3, call -> Texts.join(attributes(call).toList(), call.text(1), call.budget()));
      default -> null;
    };
  }

  private static Stream<Address> addresses(Call call) {
    int last = call.count() - 1;
    if (!call.list(last).stream().allMatch(Address.class::isInstance)) {
      throw call.wrong(last, "a list of interfaces");
    }
    return call.list(last).stream().map(Address.class::cast);
  }

  private static Stream<String> attributes(Call call) {
    return addresses(call).map(address -> address.attribute(call.text(0)));
  }

  private static List<Address> usable(Predicate<Address> wanted) {
    return Address.all().stream()
        .filter(address -> address.flags().containsAll(List.of("up", "forwardable")))
        .filter(wanted)
        .sorted(order("default,type,size"))
        .toList();
  }

  private static String ips(String function, Predicate<Address> wanted) {
    return usable(wanted).stream()
        .limit(function.endsWith("s") ? Long.MAX_VALUE : 1)
        .map(Address::text)
        .collect(Collectors.joining(" "));
  }

  private static Predicate<Address> selector(String kind, Call call, int index) {
    String wanted = call.text(index);
    List<String> choices = List.of(wanted.toLowerCase(Locale.ROOT).split("\\|", -1));
    return switch (kind.toLowerCase(Locale.ROOT)) {
      case "name", "address" -> {
        Regex regex = new Regex(wanted, call.budget());
        yield address -> !regex.findAll(address.attribute(kind), 1).isEmpty();
      }
      case "type" ->
          address ->
              choices.contains("ip") || choices.contains(address.isVersion4() ? "ipv4" : "ipv6");
      case "flag", "flags" -> address -> address.flags().containsAll(choices);
      case "network" -> address -> address.isInAny(wanted);
      case "size" -> address -> choices.contains(address.attribute("mask_bits"));
      case "rfc" -> address -> choices.stream().anyMatch(rfc -> address.isInAny(networks(rfc)));
      default ->
          throw new Failure("the selectors are name, address, type, flags, network, size and rfc");
    };
  }

  private static String networks(String rfc) {
    return switch (rfc) {
      case "1918" -> "10.0.0.0/8|172.16.0.0/12|192.168.0.0/16";
      case "3927" -> "169.254.0.0/16";
      case "4193" -> "fc00::/7";
      case "6598" -> "100.64.0.0/10";
      default -> throw new Failure("the known RFCs are 1918, 3927, 4193 and 6598");
    };
  }

  private static Comparator<Address> order(String keys) {
    Comparator<Address> order = (_, _) -> 0;
    for (String written : keys.split(",", -1)) {
      String key = written.strip().toLowerCase(Locale.ROOT);
      Comparator<Address> next =
          switch (key.replaceFirst("^[-+]", "")) {
            case "address" -> Comparator.comparing(Address::number);
            case "name" -> Comparator.comparing(Address::name);
            case "size" -> Comparator.comparingInt(Address::prefix);
            case "type" -> Comparator.comparing(address -> !address.isVersion4());
            case "private" -> Comparator.comparing(address -> !address.isPrivate());
            case "default" -> Comparator.comparing(onDefaultRoute().negate()::test);
            default ->
                throw new Failure("the orders are address, name, size, type, private and default");
          };
      order = order.thenComparing(key.startsWith("-") ? next.reversed() : next);
    }
    return order;
  }

  private static Predicate<Address> onDefaultRoute() {
    try (Stream<String> routes = Files.lines(Path.of("/proc/net/route"))) {
      List<String> names =
          routes
              .map(line -> line.split("\t", -1))
              .filter(fields -> fields.length > 7 && fields[7].equals("00000000"))
              .map(fields -> fields[0])
              .toList();
      return address -> names.contains(address.name());
    } catch (IOException e) {
      throw new Failure("cannot read the routes: " + e.getMessage());
    }
  }
}
