// What a rule is. It reads the facts that it is given, and does no I/O of its own.
import type { Facts, Having } from '../facts/facts.js';
import type { CommonReason, Place } from '../model/reasons.js';

export type Severity = 'annotate' | 'warn' | 'deny';

/** How to mend a finding. It is shown, and never run. */
export interface Fix {
  command?: string;
  /** A commit to imitate. */
  commit?: string;
}

export interface Found {
  /** The changed file that gives rise to it, and the changed line. Default: the first that changes. */
  path: string;
  line?: number;
  /**
   * The file that needs a change, which may be `path` itself, or with a final slash the folder that needs a new file. A
   * finding about a file that does not exist is dropped. Null says that `path` is fragile.
   */
  partner: string | null;
  /** Where to look. The rule's `sentence` puts each into words. */
  places?: Place[];
  /** What history says. */
  reasons?: CommonReason[];
  /** From 0 to 1. Default: 1. */
  score?: number;
  /** Where it is not the rule's usual one. */
  severity?: Severity;
  fix?: Fix;
  /** Findings with the same key are shown as one, such as those about seven locales. */
  set?: string;
}

export interface Rule<Code extends string = string, Need extends keyof Facts = keyof Facts> {
  code: Code;
  /** A fact needs no history. A habit rests on this repository's record, and `backtest --write` may lower it. */
  evidence: 'fact' | 'habit' | 'record';
  severity: Severity;
  /** What it finds, and what to do about that. */
  summary: string;
  remedy: string;
  /** It runs only where all of these are known. Given only the artifact, as `assessChange` is, `find` must not return a promise. */
  needs: readonly Need[];
  find(facts: Having<Need>): Found[] | Promise<Found[]>;
  /** What follows `path:line` for one of its places. */
  sentence?(place: Place & { text: string }): string;
  /** The `kind` of those reasons. Default: the code. */
  kind?: string;
}

export function rule<
  const Code extends string,
  const Need extends keyof Facts = never,
  const Kind extends string = Code,
>(definition: Rule<Code, Need> & { kind?: Kind }): Rule<Code, Need> & { kind: Kind } {
  return { ...definition, kind: definition.kind ?? (definition.code as string as Kind) };
}
