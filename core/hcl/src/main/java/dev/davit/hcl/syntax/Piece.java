package dev.davit.hcl.syntax;

import dev.davit.hcl.Range;

/** A run of text, an interpolation or a directive, before directives are matched up. */
sealed interface Piece {
  /** In a heredoc this is at most one line, which is as far as {@code ~} trims. */
  record Text(String text) implements Piece {}

  record Interpolation(Node expression) implements Piece {}

  record If(Range range, Node condition) implements Piece {}

  record For(Range range, Node.Loop loop) implements Piece {}

  /** {@code else}, {@code endif} or {@code endfor}. */
  record Closer(Range range, String keyword) implements Piece {}
}
