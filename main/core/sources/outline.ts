/** One line under `## Traces to` that names a requirement. */
export interface Trace {
  document: string;
  /** Null for all of the requirement's criteria. */
  criteria: string[] | null;
}

/** What gates need of an issue's body. It is stored beside the body, so that the board parses nothing. */
export interface Outline {
  /** The text of each acceptance criterion, on one line, in the order of the body. */
  criteria: string[];
  traces: Trace[];
  /** Why the traces cannot be trusted, with the line. */
  trace_problem: string | null;
  /** Why the criteria cannot be. Then there may be more of them than are listed. */
  criteria_problem: string | null;
}
