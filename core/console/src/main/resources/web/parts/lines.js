// The last lines of a text of any length.

export const MOST_LINES = 2000;
const LONGEST_LINE = 2000;
const ESCAPES = /\x1b\[[0-?]*[ -/]*[@-~]/g;

const shown = (line) => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line).replace(ESCAPES, "");

export class Lines {
  /** How many lines have matched, kept or not. */
  total = 0;
  #kept = [];
  #rest = "";
  #restMatches = false;
  #wanted;

  /** Keeps only the lines that hold this, in any case. */
  constructor(wanted) {
    this.#wanted = wanted.toLowerCase();
  }

  #matches(text) {
    return !this.#wanted || text.toLowerCase().includes(this.#wanted);
  }

  add(chunk) {
    const lines = (this.#rest + chunk).split("\n");
    const rest = lines.pop();
    const found = lines.filter((line, index) => (index === 0 && this.#restMatches) || this.#matches(line));
    this.total += found.length;
    this.#kept = this.#kept.concat(found.slice(-MOST_LINES).map(shown)).slice(-MOST_LINES);
    this.#restMatches = (lines.length === 0 && this.#restMatches) || (rest !== "" && this.#matches(rest));
    // Of a line that never ends, only the start is shown, and the end may yet complete a match.
    this.#rest = rest.length > 3 * LONGEST_LINE ? rest.slice(0, LONGEST_LINE) + "\0" + rest.slice(-LONGEST_LINE) : rest;
  }

  /** With the line that has not ended yet. */
  all() {
    return this.#restMatches ? [...this.#kept, shown(this.#rest)] : this.#kept;
  }
}
