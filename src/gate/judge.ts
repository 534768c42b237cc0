// The one decision: evidence, then score, then policy, then findings.
import { type ChangedFile, type ChangeSet, namesOf } from '../change/change-set.js';
import { firstChangedLine } from '../change/edit.js';
import { type Fragility, isInManual, type Partner } from '../model/evidence.js';
import { isSilent, isTokenEdit, mayDemand, needsLockfile } from './applies.js';
import type { GateEvidence, Policy } from './evidence.js';
import type { Exceptions } from './exceptions.js';
import type { Finding } from './findings.js';
import { commitsOf, type PairReason, type Reason } from './reasons.js';
import { isRepeated, supportOf } from './scores.js';

export interface Rules {
  evidence: GateEvidence;
  policy: Policy;
  exceptions: Exceptions;
}

export function pairReason(path: string, { path: _, of, ...partner }: Partner, evidence: GateEvidence): PairReason {
  return {
    kind: 'co-change',
    path,
    ...partner,
    ...commitsOf(partner.commits),
    changeCount: of ?? evidence.changeCount(path),
  };
}

function setAside(finding: Finding, reason: string | undefined): Finding {
  return reason === undefined
    ? finding
    : { ...finding, action: 'annotate', waived: { reason, action: finding.action } };
}

/** A demand for a partner as people's exceptions leave it: silenced, waived or standing. */
export function excepted(finding: Finding, { isSilenced, waiverOf }: Exceptions): Finding[] {
  const { path, partner } = finding as Finding & { partner: string };
  return isSilenced(path, partner) ? [] : [setAside(finding, waiverOf(path) ?? waiverOf(partner))];
}

function fragileFinding(
  path: string,
  { source, tier, reason, score = 1, evidence, listed }: Fragility,
  policy: Policy,
): Finding {
  const action = tier === 'ASSERTED' ? 'annotate' : listed ? 'warn' : policy.fragile;
  const reasons: Finding['reasons'] = [{ kind: 'fragility', path, source, text: reason, evidence }];
  return { code: 'fragile-file', path, partner: null, action, score, reasons };
}

class Judge {
  readonly #change: ChangeSet;
  readonly #rules: Rules;
  readonly #readsEdits: boolean;
  /** The files of the change, under each of their names. */
  readonly named = new Map<string, ChangedFile>();
  readonly #supports = new Map<string, number>();

  constructor(change: ChangeSet, rules: Rules) {
    this.#change = change;
    this.#rules = rules;
    this.#readsEdits = rules.policy.reads !== 'names';
    // A file that is given twice counts by the entry that does more to it.
    const doesLittle = (file: ChangedFile): boolean => file.status === 'unchanged' || isSilent(file);
    for (const file of change.files) {
      for (const name of namesOf(file)) {
        const earlier = this.named.get(name);
        if (!earlier || doesLittle(earlier)) this.named.set(name, file);
      }
    }
  }

  findingsOn(path: string, file: ChangedFile): Finding[] {
    const { evidence, policy, exceptions } = this.#rules;
    const fragility = evidence.fragility(path);
    const isEvidenced = fragility?.tier === 'OBSERVED' && !fragility.weak;
    const demands: Finding[] = [];
    for (const partner of evidence.partners(path)) {
      const demand = this.#pairDemand(path, file, partner, isEvidenced);
      if (demand) demands.push(demand);
    }
    if (file.status === 'added') demands.push(...this.#newFileDemands(file));
    const findings = demands
      .filter(({ partner }) => this.named.has(partner as string) || this.#change.exists(partner as string))
      .flatMap((demand) => excepted(demand, exceptions));
    if (!fragility || (this.#readsEdits && !fragility.listed && isSilent(file))) return findings;
    // Once every demand is waived, so is the rest of what is said about the file.
    const waived = findings.every((one) => one.waived)
      ? (findings[0]?.waived?.reason ?? exceptions.waiverOf(path))
      : undefined;
    return [setAside(fragileFinding(path, fragility, policy), waived), ...findings];
  }

  #edited(path: string): ChangedFile | undefined {
    const file = this.named.get(path);
    return file?.status === 'unchanged' ? undefined : file;
  }

  #support(partner: string): number {
    const support = this.#supports.get(partner) ?? supportOf(partner, this.named.keys(), this.#rules.evidence);
    this.#supports.set(partner, support);
    return support;
  }

  /** A denial rests on the pair alone, so that no other edit can water it down. */
  #alarmFor(partner: Partner, isEvidenced: boolean): 'deny' | 'warn' | undefined {
    const { warn, deny } = this.#rules.policy;
    if (isInManual(partner)) return isEvidenced ? 'deny' : 'warn';
    if (!isRepeated(partner)) return undefined;
    if (isEvidenced && !partner.tooling && partner.strength >= deny) return 'deny';
    return partner.strength >= warn && !this.#edited(partner.path) && this.#support(partner.path) >= warn
      ? 'warn'
      : undefined;
  }

  #pairDemand(path: string, file: ChangedFile, partner: Partner, isEvidenced: boolean): Finding | undefined {
    const isLocked =
      this.#readsEdits && file.texts !== undefined && isRepeated(partner) && needsLockfile(file, partner.path);
    const action = this.#alarmFor(partner, isEvidenced) ?? (isLocked ? 'warn' : undefined);
    if (!action) return undefined;
    const edited = this.#edited(partner.path);
    if (edited && !(action === 'deny' && this.#readsEdits && isTokenEdit(edited, file))) return undefined;
    if (this.#readsEdits && !isInManual(partner) && !mayDemand(file, partner.path)) return undefined;
    const reasons: Reason[] = [pairReason(path, partner, this.#rules.evidence)];
    if (isLocked) reasons.unshift({ kind: 'dependency', path });
    if (edited) reasons.unshift({ kind: 'cosmetic-edit', path: edited.path });
    return {
      code: 'omitted-partner',
      path,
      partner: edited?.path ?? partner.path,
      action: edited ? 'warn' : action,
      score: partner.strength,
      reasons,
    };
  }

  #newFileDemands(file: ChangedFile): Finding[] {
    const { path } = file;
    const rules = this.#rules.evidence
      .newFileRules(path)
      .filter((rule, index, all) => all.findIndex(({ partner }) => partner === rule.partner) === index);
    return rules
      .filter((rule) => !this.#edited(rule.partner) && (isInManual(rule) || mayDemand(file, rule.partner)))
      .map(({ partner, strength, commits, ...rule }) => ({
        code: 'new-file-rule',
        path,
        partner,
        action: 'warn',
        score: strength,
        reasons: [{ kind: 'new-file', path, ...rule, ...commitsOf(commits) }],
      }));
  }
}

export function judge(change: ChangeSet, rules: Rules): Finding[] {
  const judging = new Judge(change, rules);
  const findings: Finding[] = [];
  for (const [path, file] of judging.named) {
    const own = judging.findingsOn(path, file);
    const line = own.length > 0 ? firstChangedLine(file) : undefined;
    for (const finding of own) findings.push(line === undefined ? finding : { ...finding, line });
  }
  return findings;
}
