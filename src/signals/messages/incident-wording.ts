// Applies the incident rules to the words that are a commit's own.
import { detached } from '../../model/text.js';
import { FOREIGN_INCIDENT_KEYWORDS, FOREIGN_INCIDENT_RULES } from './foreign-incident-rules.js';
import { FAMILIES, TICKETS } from './incident-rules.js';
import type { Rule } from './incident-terms.js';
import { keywordPattern } from './keywords.js';
import { idsIn, pullsIn, sentencesWith } from './references.js';
import { isBump, isFix, isHousekeeping } from './subject.js';

const RULE_SETS = [
  ...FAMILIES.map(({ keywords, rules }) => ({ keyword: keywordPattern(keywords), rules })),
  { keyword: FOREIGN_INCIDENT_KEYWORDS, rules: FOREIGN_INCIDENT_RULES },
];

function nameOfCause(reference: string): string | undefined {
  const [pull] = pullsIn(reference);
  if (pull !== undefined) return `#${pull}`;
  const [id] = idsIn(reference);
  // A run of eight or more digits is far more often a date or a ticket than an id.
  return /^\d{8,}$/.test(id) ? undefined : id?.slice(0, 8);
}

function labelBy({ pattern, unless, label }: Rule, text: string): string | undefined {
  const match = pattern.exec(text);
  if (!match || unless?.test(text.slice(0, match.index + match[0].length))) return undefined;
  const { name = '', cause } = match.groups ?? {};
  const filling = cause === undefined ? name : nameOfCause(cause);
  return filling === undefined ? undefined : detached(label.replace('$&', () => filling));
}

/**
 * A short reason to call the commit an incident, if its message gives one. Bit `n` of `families` is clear when the
 * message is known to hold no keyword of `FAMILIES[n]`; the bit after theirs stands for the foreign rules.
 */
export function readIncident(subject: string, body: string, families = -1): string | undefined {
  // Notes quoted from a dependency, or the log of a subtree, tell of somebody else's incidents.
  const isImported = isBump(subject) || subject.startsWith("Squashed '");
  // A squashed feature lists the fixes made during its review, to faults that never landed.
  const isOwn = (sentence: string): boolean => !(subject.startsWith('feat') && sentence.startsWith('* '));
  for (const [family, { keyword, rules }] of RULE_SETS.entries()) {
    const isTicket = rules === TICKETS.rules;
    if (!(families & (1 << family)) || (isImported && !isTicket)) continue;
    const inSubject = keyword.test(subject) ? [subject] : [];
    const inBody = isImported ? [] : sentencesWith(keyword, body).filter(isOwn);
    if (inSubject.length + inBody.length === 0) continue;
    for (const rule of rules) {
      if (rule.inFix && !isFix(subject)) continue;
      for (const text of rule.only === 'body'
        ? inBody
        : rule.only === 'subject'
          ? inSubject
          : [...inSubject, ...inBody]) {
        const label = labelBy(rule, text);
        if (label !== undefined) return isTicket || !isHousekeeping(subject) ? label : undefined;
      }
    }
  }
  return undefined;
}
