import { vetCommand } from '../check/verify/allow-list.js';
import { Lookup } from '../facts/lookup.js';
import { roleByName } from '../facts/roles.js';
import { SOURCE_WORDS } from '../gate/wording.js';
import { homesIn } from '../manifests/homes.js';
import { type Evidence, isInManual } from '../model/evidence.js';
import { ARTIFACT_PATH, folderOf } from '../model/path.js';
import { isScored } from '../signals/fragility.js';
import { scoreBasis } from '../signals/score-basis.js';
import { commandForShell } from '../workspace/evidence-command.js';
import { isMined } from '../workspace/format.js';
import type { StoredEvidence } from '../workspace/mined-model.js';
import type { Workspace } from '../workspace/standard-model.js';
import { type CoChangeGraph, pairsIn, scoreOf } from './co-change-graph.js';
import type { Past, Report, ReportEvent, ReportEvidence, ReportFile, ReportPair } from './report-model.js';

type Counts = Pick<ReportFile, 'changes' | 'reverts' | 'incidents' | 'aiChanges'>;

function countsIn(workspace: Workspace): Map<string, Counts> {
  const counts = new Map<string, Counts>();
  if (isMined(workspace)) {
    for (const [path, file] of Object.entries(workspace.generated.fileIndex)) {
      const { changeCount: changes, revertCount: reverts, incidentCount: incidents = 0 } = file;
      counts.set(path, { changes, reverts, incidents, aiChanges: file.aiModificationCount });
    }
    return counts;
  }
  const { fileIndex = {}, fragility = [] } = workspace.generated;
  for (const [path, { aiModificationCount: ai, humanModificationCount: human }] of Object.entries(fileIndex)) {
    counts.set(path, { changes: ai === undefined || human === undefined ? undefined : ai + human, aiChanges: ai });
  }
  for (const { file, changeCount: changes, revertCount: reverts } of fragility) {
    counts.set(file, { ...counts.get(file), changes, reverts });
  }
  return counts;
}

function refusalOf(command: string): string | undefined {
  const vetted = vetCommand(command, folderOf(ARTIFACT_PATH));
  return 'refusal' in vetted ? vetted.refusal : undefined;
}

/** Unlike the gate, the report also shows evidence that is too old to make a file fragile. */
function evidenceOf(stored: readonly StoredEvidence[], lookup: Lookup, path: string): ReportEvidence[] {
  const written = lookup.fragility(path)?.evidence.filter(isInManual) ?? [];
  const all: Evidence[] = [...written, ...stored.map((item) => ({ ...item, source: 'mined' as const }))];
  return all.map(({ source, kind, date, claim, command, output }) => ({
    source,
    kind,
    date,
    claim,
    command: command?.trim() ? commandForShell(command) : undefined,
    output,
    refusal: command?.trim() ? refusalOf(command) : undefined,
  }));
}

/** The artifact keeps a few reverts and incidents of a file, and the history has the rest. */
function eventsBeyond(stored: readonly StoredEvidence[], path: string, { files, commits }: Past): ReportFile['events'] {
  const isShown = ({ commit, date, label }: ReportEvent): boolean =>
    stored.some((item) =>
      commit === undefined
        ? item.date === date && item.claim.includes(`(${label})`)
        : item.commit?.startsWith(commits[commit].id),
    );
  const events = files.get(path)?.events?.filter((event) => !isShown(event));
  return events?.length ? events : undefined;
}

function historyOf(workspace: Workspace): Report['history'] {
  if (!isMined(workspace)) return undefined;
  const { commit, commits, gate, fragileSince, allFilesIndexed } = workspace.generated.history;
  return { commit, commits, gate, fragileSince, allFilesIndexed };
}

/** What is known besides the artifact. */
interface Surroundings extends Pick<Report, 'name' | 'warnings' | 'lacking'> {
  graph: CoChangeGraph;
  past?: Past;
}

/** Every path that the artifact names, also as a partner only. */
export function reportedPaths(lookup: Lookup): string[] {
  const partners = lookup.paths().flatMap((path) => lookup.generated.partners(path).map((partner) => partner.path));
  return [...new Set([...lookup.paths(), ...partners])];
}

/** Everything the page shows about a repository, from any producer's artifact. */
export function buildReport(
  workspace: Workspace,
  { name, warnings: ownWarnings, lacking, graph, past }: Surroundings,
): Report {
  const lookup = new Lookup(workspace);
  const homes = homesIn(workspace.generated.topology);
  const counts = countsIn(workspace);
  const paths = reportedPaths(lookup);
  const numbers = new Map(paths.map((path, number) => [path, number]));
  const numberOf = (path: string): number => numbers.get(path) as number;

  const describe = (path: string): ReportFile => {
    const fragility = lookup.fragility(path);
    const score = scoreOf(lookup, path) ?? undefined;
    const stored =
      (isMined(workspace) && lookup.generated.has(path) && workspace.generated.fileIndex[path].evidence) || [];
    return {
      path,
      home: homes.of(path),
      score,
      isScoredByHand: (score !== undefined && score !== lookup.generated.score(path)) || undefined,
      ...counts.get(path),
      role: isMined(workspace) ? roleByName(path) : undefined,
      ...past?.files.get(path),
      events: past && eventsBeyond(stored, path, past),
      cut: lookup.generated.isCut(path) || undefined,
      fragile: fragility && `${fragility.reason}; ${SOURCE_WORDS[fragility.source]}`,
      cluster: graph.hasNode(path) ? graph.getNodeAttribute(path, 'cluster') : undefined,
      partners: lookup
        .partners(path)
        .map(({ path: other, ...partner }) => ({ ...partner, ...past?.together(path, other), file: numberOf(other) })),
      evidence: evidenceOf(stored, lookup, path),
    };
  };

  const files = paths.map(describe);
  const roles = [...new Set(files.flatMap(({ role }) => role ?? []))];
  const pairs = pairsIn(graph).map(({ ends: [a, b], ...pair }): ReportPair => {
    return { ...pair, ends: [numberOf(a), numberOf(b)], last: past?.together(a, b)?.last };
  });
  // A pair that a person recorded stays for as long as they keep it.
  const isWritten = ({ ends: [a, b] }: ReportPair): boolean =>
    lookup.partners(paths[a]).some((partner) => partner.path === paths[b] && isInManual(partner));
  const dead = pairs.filter(
    (pair) => pair.hidden && pair.last && pair.last < (past?.aliveSince ?? '') && !isWritten(pair),
  );
  for (const pair of dead) pair.hidden = undefined;

  const { by, generatedAt, warnings = [] } = workspace.generated;
  return {
    name,
    producer: `${by.name} ${by.version}`,
    day: generatedAt.slice(0, 10),
    homes: homes.kind,
    history: historyOf(workspace),
    warnings: [...ownWarnings, ...warnings],
    files,
    roles: Object.fromEntries(roles.map((role) => [role, { basis: scoreBasis(role), isScored: isScored(role) }])),
    pairs,
    deadPairs: dead.length,
    until: past?.until,
    aliveSince: past?.aliveSince,
    trend: past?.trend,
    gate: past?.gate,
    habits: past?.habits ?? [],
    commits: past?.commits ?? [],
    quarters: past?.quarters ?? [],
    lacking,
  };
}
