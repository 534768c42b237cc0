/** Of a plan's ten files, so many are shown. `confident` is about these. */
export const FILES_SHOWN = 5;

export interface PlanReason {
  kind:
    | 'named'
    | 'stack-frame'
    | 'defines'
    | 'excerpt'
    | 'function'
    | 'path'
    | 'words'
    | 'similar-changes'
    | 'test'
    | 'fragile'
    | 'note'
    | 'co-change'
    | 'generated'
    | 'new-file';
  /** The reason in words. It has names, paths and words of the task, and never a line of a file. */
  text: string;
  /** The function or type that it is about, and the line on which that starts. */
  name?: string;
  line?: number;
  /** A few of the commits that it counts, the newest or likest first. */
  commits?: string[];
  /** What regenerates the file, from the setting `generators`. */
  command?: string;
}

export interface PlannedFile {
  path: string;
  /** From 0 to 1: its share of the likelihood among the files that were weighed. */
  score: number;
  reasons: PlanReason[];
}

export interface Companion {
  /** With a final slash, a folder that needs a new file. */
  path: string;
  reasons: PlanReason[];
}

export interface Precedent {
  commit: string;
  /** YYYY-MM-DD, in UTC. */
  date: string;
  subject: string;
  /** As that change named them. */
  files: string[];
  /** The commit that took it back, or null. */
  revertedBy: string | null;
  /** Only with `revertedBy`: what that commit says, which is its subject if it gives no reason. */
  revertReason?: string;
}

export interface Plan {
  /** Up to ten existing files to edit, tests aside, the likeliest first. Empty when nothing matches. */
  files: PlannedFile[];
  /** The tests, pages, notes, registries and generated files that follow the first of those. */
  companions: Companion[];
  /** Up to three landed changes like this one, the likest first. */
  precedents: Precedent[];
  /** Whether the first files are worth showing unasked. */
  confident: boolean;
  /** Sentences about what the plan could not use. */
  notes: string[];
}
