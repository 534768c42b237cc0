// The one gate: run the rules whose facts are known, then apply severities, `silence` and waivers.
import { namesOf } from '../change/change-set.js';
import { firstChangedLine } from '../change/edit.js';
import type { Facts } from '../facts/facts.js';
import { groupedBy } from '../model/grouped.js';
import { RULES } from '../rules/index.js';
import type { Found, Rule } from '../rules/rule.js';
import { type Finding, gravestFirst, type Reason } from './findings.js';
import { withoutValues } from './no-values.js';
import type { Policy } from './policy.js';

type AnyRule = (typeof RULES)[number];
type Raised = Finding & Pick<Found, 'set'>;

function rulesFor(facts: Facts, { severities }: Policy): AnyRule[] {
  return RULES.filter(
    ({ code, needs }) => severities[code] !== 'off' && needs.every((need) => facts[need] !== undefined),
  );
}

function run(rule: AnyRule, facts: Facts): Found[] | Promise<Found[]> {
  return (rule as Rule).find(facts as Required<Facts>);
}

function raised({ code, kind, severity: usual }: AnyRule, found: Found, { severities }: Policy): Raised {
  const { path, line, partner, places = [], reasons = [], score = 1, severity = usual, fix, set } = found;
  const action = (severities[code] ?? severity) as Finding['action'];
  return {
    code,
    path,
    line,
    partner,
    action,
    score,
    reasons: [...places.map((place) => ({ kind, ...place })), ...reasons],
    fix,
    set,
  };
}

function waived(finding: Raised, reason: string | undefined): Raised {
  return reason === undefined
    ? finding
    : { ...finding, action: 'annotate', waived: { reason, action: finding.action } };
}

/** What is said of a file itself is waived once all that it asks for is. */
function withExceptions(all: readonly Raised[], { isSilenced, waiverOf }: Policy): Raised[] {
  const demands = all
    .filter(({ path, partner }) => partner !== null && !isSilenced(path, partner))
    .map((one) => waived(one, waiverOf(one.path) ?? waiverOf(one.partner as string)));
  const byPath = groupedBy(demands, ({ path }) => path);
  const own = all
    .filter(({ partner }) => partner === null)
    .map((one) => {
      const asked = byPath.get(one.path) ?? [];
      return waived(
        one,
        asked.every((demand) => demand.waived) ? (asked[0]?.waived?.reason ?? waiverOf(one.path)) : undefined,
      );
    });
  return [...own, ...demands];
}

/** One omission is one finding: the gravest, with the reasons of the others. Each denial stands for itself. */
function merged(findings: readonly Raised[]): Raised[] {
  const keyOf = ({ partner, path, code, action, waived }: Raised): string =>
    partner === null || action === 'deny' || waived ? `${code} ${path} ${partner}` : partner;
  const denials = groupedBy(
    findings.filter(({ action }) => action === 'deny'),
    ({ partner }) => partner,
  );
  const once = [
    ...groupedBy(gravestFirst(findings), (one) =>
      keyOf((one.partner !== null && one.action !== 'deny' && !one.waived && denials.get(one.partner)?.[0]) || one),
    ).values(),
  ].map((same) => {
    const reasons = groupedBy(
      same.flatMap((one) => one.reasons),
      (reason) => ('line' in reason ? `${reason.path}:${reason.line} ${reason.text}` : `${reason.kind} ${reason.path}`),
    );
    return {
      ...same[0],
      fix: same.find(({ fix }) => fix)?.fix,
      reasons: [...reasons.values()].map(([first]) => first),
    };
  });
  return [
    ...groupedBy(once, (one) => (one.set === undefined || one.waived ? one : `${one.code} ${one.set}`)).values(),
  ].map(([first, ...rest]) =>
    rest.length === 0 ? first : { ...first, others: rest.map(({ partner }) => partner as string) },
  );
}

function decided(results: readonly (readonly [AnyRule, Found[]])[], { change }: Facts, policy: Policy): Finding[] {
  if (results.every(([, found]) => found.length === 0)) return [];
  const files = new Map(
    change.files.toReversed().flatMap((file) => namesOf(file).map((name) => [name, file] as const)),
  );
  const isThere = (partner: string | null): boolean =>
    partner === null || partner.endsWith('/') || files.has(partner) || change.exists(partner);
  const shown = withoutValues(change);
  const all = results
    .flatMap(([rule, found]) => found.filter(({ partner }) => isThere(partner)).map((one) => raised(rule, one, policy)))
    .map((one) => ({ ...one, reasons: one.reasons.map((reason: Reason) => shown(reason, one.path)) }));
  return merged(withExceptions(all, policy)).map(({ set: _, ...finding }) => {
    const file = files.get(finding.path);
    finding.line ??= file && firstChangedLine(file);
    return Object.fromEntries(Object.entries(finding).filter(([, value]) => value !== undefined)) as unknown as Finding;
  });
}

/** For facts that hold no more than the artifact and the change. Gravest first. */
export function judgeByArtifact(facts: Facts, policy: Policy): Finding[] {
  return decided(
    rulesFor(facts, policy).map((rule) => [rule, run(rule, facts) as Found[]]),
    facts,
    policy,
  );
}

/** The same for any facts, some of which take time to read. */
export async function judge(facts: Facts, policy: Policy): Promise<Finding[]> {
  const results: [AnyRule, Found[]][] = [];
  for (const rule of rulesFor(facts, policy)) results.push([rule, await run(rule, facts)]);
  return decided(results, facts, policy);
}
