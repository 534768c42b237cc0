// What history says of a file, a folder or a package. It reads the history itself, so it needs no artifact.
import { Lookup } from '../facts/lookup.js';
import { snapshotAt } from '../generate/inputs.js';
import { isComplete } from '../generate/mine-history.js';
import type { GenerateOptions } from '../generate/options.js';
import { withHistory } from '../generate/with-history.js';
import { textsOf } from '../history/snapshot.js';
import { homesIn } from '../manifests/homes.js';
import { describeProject, isManifest } from '../manifests/index.js';
import { MinerError } from '../model/errors.js';
import type { Fragility, Partner } from '../model/evidence.js';
import { compareText } from '../model/text.js';
import type { OpenHistory } from '../replay/checkpoints.js';
import { TOOLING_ROLES } from '../signals/co-change.js';
import { dayOf, fragileSince } from '../signals/dates.js';
import type { Signals } from '../signals/signals.js';
import type { Topology } from '../workspace/mined-model.js';
import { readOwnArtifact } from '../workspace/read.js';
import { changesByFile, merged } from './commits.js';
import { type Packages, packagesWith } from './companions.js';
import { explainFile, type FileHistory } from './file.js';
import { busiestFunctions, type Functions } from './functions.js';
import { lastYearOf, type People, peopleFinder } from './people.js';
import { findSubject, type Subject } from './subject.js';
import { type Direction, type Trend, trendOf } from './trend.js';

const MAX_FILES = 10;
/** Of a folder, the functions of so many files are looked at. */
const MAX_READ_FILES = 5;

export interface ExplainOptions extends Omit<GenerateOptions, 'out' | 'write' | 'force'> {
  /** A file or a folder, from `repo`, or the name of a package. */
  path: string;
}

export interface Explanation {
  kind: Subject['kind'];
  /** The root is '.'. */
  path: string;
  /** A package's name in its manifest. */
  name?: string;
  complete: boolean;
  /** A revert or an incident from this day on makes a file fragile. */
  fragileSince: string;
  /** Null for a folder, and for a file without mined history. */
  mined: FileHistory | null;
  manual: { fragility: Fragility | null; partners: Partner[] };
  /** Null for a file. `changes` are those in the folder's last year of work. */
  files: { count: number; busiest: { path: string; changes: number; direction: Direction }[] } | null;
  /** Null without mined history. */
  trend: Trend | null;
  functions: Functions;
  packages: Packages;
  people: People | null;
}

/** What people wrote, apart from what was mined. */
function manualLookup(root: string | undefined): Lookup | undefined {
  const workspace = root && readOwnArtifact(root);
  if (!workspace) return undefined;
  const { specVersion, generatedAt, by } = workspace.generated;
  return new Lookup({ ...workspace, generated: { specVersion, generatedAt, by } });
}

async function topologyOf({ repository, signals: { context } }: OpenHistory): Promise<Topology> {
  const snapshot = await snapshotAt(repository, repository.tip);
  return describeProject(textsOf(snapshot, (path) => isManifest(path) && context.isMined(path))).topology;
}

/** The files that exist and that people write, by their changes among `lately`. */
function busiestFiles(signals: Signals, changes: Map<number, number[]>, lately: Set<number>) {
  const { history, roles } = signals;
  return [...changes]
    .filter(([file]) => history.currentPath[file] !== undefined && !TOOLING_ROLES.includes(roles[file]))
    .map(([file, all]) => ({
      file,
      all,
      path: history.lastPath[file],
      count: all.filter((one) => lately.has(one)).length,
    }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count || compareText(a.path, b.path));
}

async function explainIn(opened: OpenHistory, { path: given, repo = '.' }: ExplainOptions): Promise<Explanation> {
  const { repository, signals } = opened;
  const { history, activity, context, roles } = signals;
  const reading = topologyOf(opened);
  // A failure there is reported where it is awaited, unless the artifact fails first.
  reading.catch(() => undefined);
  const lookup = manualLookup(repository.root);
  const topology = await reading;
  const isInManual = (path: string): boolean => lookup?.fragility(path) !== undefined;
  const { kind, path, name, files } = findSubject(opened, { given, from: repo, topology, isInManual });

  const changes = changesByFile(signals, files);
  const commits = merged(changes.values());
  const isFolder = kind !== 'file' && files.length > 0;
  const busiest = isFolder ? busiestFiles(signals, changes, new Set(lastYearOf(signals, commits))) : [];
  const code = busiest.filter(({ file }) => roles[file] === 'production');
  const read = isFolder ? (code.length > 0 ? code : busiest).slice(0, MAX_READ_FILES).map(({ file }) => file) : files;
  const [functions, mined] = await Promise.all([
    busiestFunctions(opened, read),
    kind === 'file' && files.length > 0 ? explainFile(opened, files[0]) : null,
  ]);
  return {
    kind,
    path: path || '.',
    ...(name && { name }),
    complete: isComplete(history),
    fragileSince: dayOf(fragileSince(activity.newest ?? 0, context.settings.fragileDays)),
    mined,
    manual: { fragility: lookup?.fragility(path) ?? null, partners: lookup?.partners(path) ?? [] },
    files: isFolder
      ? {
          count: files.filter((file) => history.currentPath[file] !== undefined).length,
          busiest: busiest
            .slice(0, MAX_FILES)
            .map((one) => ({ path: one.path, changes: one.count, direction: trendOf(activity, one.all).direction })),
        }
      : null,
    trend: commits.length > 0 ? trendOf(activity, commits) : null,
    functions,
    packages: packagesWith(signals, files, homesIn(topology)),
    people: peopleFinder(signals)(commits),
  };
}

/** What `explain --json` prints. It writes nothing but the cache. */
export async function explain(options: ExplainOptions): Promise<Explanation> {
  if (typeof options?.path !== 'string') {
    throw new MinerError('BAD_ARGUMENT', 'Nothing to explain was given.', "Call it as explain({ path: 'src' }).");
  }
  return withHistory(options, (opened) => explainIn(opened, options));
}
