package dev.davit.jobspec.check;

import dev.davit.hcl.Diagnostic;
import dev.davit.hcl.Diagnostics;
import dev.davit.hcl.Suggestions;
import dev.davit.jobspec.codec.Node;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reports findings under the name of their group and task, since JSON's lines help nobody. */
final class Report {
  private static final int LONGEST_QUOTE = 60;

  private final Diagnostics diagnostics;
  private final Set<Diagnostic> said;
  private final String where;

  Report(Diagnostics diagnostics) {
    this(diagnostics, new HashSet<>(), "");
  }

  private Report(Diagnostics diagnostics, Set<Diagnostic> said, String where) {
    this.diagnostics = diagnostics;
    this.said = said;
    this.where = where;
  }

  /** The report for a group of this job, or for a task of this group. */
  Report inside(Node child) {
    String kind = where.isEmpty() ? "Group " : where + ", task ";
    return new Report(diagnostics, said, kind + quote(child.name()));
  }

  /** An error at a key of a node, unless that key's mistake has already been reported. */
  void error(Node node, String key, String message) {
    if (!node.isDoubtful(key)) {
      add(Diagnostic.error(node.range(key), message));
    }
  }

  void errorIf(boolean wrong, Node node, String key, String message) {
    if (wrong) {
      error(node, key, message);
    }
  }

  /** Spares the search once further errors would go unshown. */
  String didYouMean(String given, List<String> names) {
    return diagnostics.isFull() ? "" : Suggestions.didYouMean(given, names);
  }

  void warnIf(boolean odd, Node node, String key, String message) {
    if (odd) {
      add(Diagnostic.warning(node.range(key), message));
    }
  }

  /** What is written once is reported once, however many groups or tasks it reaches. */
  void add(Diagnostic finding) {
    if (said.add(finding)) {
      String message = (where.isEmpty() ? "Job" : where) + ": " + finding.message();
      diagnostics.add(new Diagnostic(finding.severity(), finding.range(), message));
    }
  }

  static String quote(String text) {
    boolean cut = text.length() > LONGEST_QUOTE;
    return "\"" + (cut ? text.substring(0, LONGEST_QUOTE) + "..." : text) + "\"";
  }
}
