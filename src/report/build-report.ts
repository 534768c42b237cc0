import { vetCommand } from '../check/verify/allow-list.js';
import { Lookup } from '../gate/lookup.js';
import { SOURCE_WORDS } from '../gate/wording.js';
import { type Evidence, isInManual } from '../model/evidence.js';
import { ARTIFACT_PATH, folderOf } from '../model/path.js';
import { commandForShell } from '../workspace/evidence-command.js';
import { isMined } from '../workspace/format.js';
import type { Workspace } from '../workspace/standard-model.js';
import { buildCoChangeGraph, type CoChangeGraph, scoreOf } from './co-change-graph.js';
import { homesIn } from './homes.js';
import type { Report, ReportEvidence, ReportFile, ReportPair } from './report-model.js';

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

function pairsOf(graph: CoChangeGraph, numberOf: (path: string) => number): ReportPair[] {
  const pairs = new Map<string, ReportPair>();
  graph.forEachEdge((_key, { weight, tooling }, source, target) => {
    const ends = [numberOf(source), numberOf(target)].sort((a, b) => a - b) as [number, number];
    const reverse = pairs.get(String(ends));
    pairs.set(String(ends), {
      ends,
      weight: Math.max(weight, reverse?.weight ?? 0),
      tooling: tooling && reverse?.tooling !== false,
    });
  });
  return [...pairs.values()];
}

function historyOf(workspace: Workspace): Report['history'] {
  if (!isMined(workspace)) return undefined;
  const { commit, commits, gate, backtest } = workspace.generated.history;
  return { commit, commits, gate, backtest };
}

/** Everything the page shows about a repository called `name`, from any producer's artifact. */
export function buildReport(workspace: Workspace, name: string, ownWarnings: string[]): Report {
  const lookup = new Lookup(workspace);
  const graph = buildCoChangeGraph(workspace);
  const homes = homesIn(workspace);
  const counts = countsIn(workspace);
  const partners = lookup.paths().flatMap((path) => lookup.generated.partners(path).map((partner) => partner.path));
  const paths = [...new Set([...lookup.paths(), ...partners])];
  const numbers = new Map(paths.map((path, number) => [path, number]));
  const numberOf = (path: string): number => numbers.get(path) as number;

  const describe = (path: string): ReportFile => {
    const fragility = lookup.fragility(path);
    return {
      path,
      home: homes.of(path),
      score: scoreOf(lookup, path) ?? undefined,
      ...counts.get(path),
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
    pairs: pairsOf(graph, numberOf),
  };
}
