package dev.davit.hook.network;

import dev.davit.api.data.Data;
import java.util.List;
import java.util.stream.Stream;

/** A firewall rule of one allocation's. */
record Rule(Data data) {
  static Rule marked(boolean ipv6, String allocationId) {
    return new Rule(Data.EMPTY.with("program", ipv6 ? "ip6tables" : "iptables"))
        .with("-m", "comment", "--comment", "davit " + allocationId);
  }

  Rule in(String table, String chain) {
    return new Rule(data.with("table", table).with("chain", chain));
  }

  Rule with(String... words) {
    return new Rule(
        data.with("words", Stream.concat(data.texts("words").stream(), Stream.of(words)).toList()));
  }

  String program() {
    return data.text("program");
  }

  List<String> arguments(String action) {
    return Stream.concat(
            Stream.of("--wait", "-t", data.text("table"), action, data.text("chain")),
            data.texts("words").stream())
        .toList();
  }
}
