import { vetCommand } from '../check/verify/allow-list.js';
import { Lookup } from '../facts/lookup.js';
import { SOURCE_WORDS } from '../gate/wording.js';
import { homesIn } from '../manifests/homes.js';
import { type Evidence, isInManual } from '../model/evidence.js';
import { ARTIFACT_PATH, folderOf } from '../model/path.js';
import { commandForShell } from '../workspace/evidence-command.js';
import { isMined } from '../workspace/format.js';
import type { Workspace } from '../workspace/standard-model.js';
import { type CoChangeGraph, pairsIn, scoreOf } from './co-change-graph.js';
import type { Past, Report, ReportEvidence, ReportFile } from './report-model.js';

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
function evidenceOf(workspace: Workspace, lookup: Lookup, path: string): ReportEvidence[] {
  const written = lookup.fragility(path)?.evidence.filter(isInManual) ?? [];
  const stored = isMined(workspace) && lookup.generated.has(path) ? workspace.generated.fileIndex[path].evidence : [];
  const all: Evidence[] = [...written, ...(stored ?? []).map((item) => ({ ...item, source: 'mined' as const }))];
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
    return {
      path,
      home: homes.of(path),
      score: scoreOf(lookup, path) ?? undefined,
      ...counts.get(path),
      ...past?.files.get(path),
      cut: lookup.generated.isCut(path) || undefined,
      fragile: fragility && `${fragility.reason}; ${SOURCE_WORDS[fragility.source]}`,
      cluster: graph.hasNode(path) ? graph.getNodeAttribute(path, 'cluster') : undefined,
      partners: lookup.partners(path).map(({ path, ...partner }) => ({ ...partner, file: numberOf(path) })),
      evidence: evidenceOf(workspace, lookup, path),
    };
  };

  const { by, generatedAt, warnings = [] } = workspace.generated;
  return {
    name,
    producer: `${by.name} ${by.version}`,
    day: generatedAt.slice(0, 10),
    homes: homes.kind,
    history: historyOf(workspace),
    warnings: [...ownWarnings, ...warnings],
    files: paths.map(describe),
    pairs: pairsIn(graph).map((pair) => ({ ...pair, ends: [numberOf(pair.ends[0]), numberOf(pair.ends[1])] })),
    quarters: past?.quarters ?? [],
    lacking,
  };
}
