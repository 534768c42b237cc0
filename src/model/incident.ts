/** One incident from a tracker's export. */
export interface IncidentRow {
  /** "row 7", the line that a person sees, or "item 3". */
  place: string;
  /** The place, when the export gives none that looks like an id. */
  id: string;
  /** YYYY-MM-DD. */
  day: string;
  title: string;
  /** In lower case, full or abbreviated. */
  commits: string[];
  pulls: number[];
  /** Files or folders, from the repository root. */
  paths: string[];
}
