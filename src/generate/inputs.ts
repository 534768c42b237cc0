// What mining reads besides the history: the settings and the export as they are on disk, the rest as committed.

import { decodeText } from '../files/decode.js';
import { pathBelow } from '../files/destination.js';
import { locateWorkTree } from '../git/locate.js';
import { ownRemotes } from '../git/remotes.js';
import type { Repository } from '../git/repository.js';
import { readCheckedOut } from '../git/sparse.js';
import { readSnapshot, type Snapshot, textsOf } from '../history/snapshot.js';
import { MAX_EXPORT_BYTES } from '../incidents/columns.js';
import { isManifest } from '../manifests/index.js';
import { MinerError } from '../model/errors.js';
import { globMatcher, rootedGlobMatcher } from '../model/globs.js';
import type { IncidentRow } from '../model/incident.js';
import { ARTIFACT_PATH, ARTIFACT_PLACES, baseName, SETTINGS_PATH } from '../model/path.js';
import { type Settings, settingsFrom } from '../settings/settings.js';
import { generatedByAttributes } from '../signals/attributes.js';
import { type Role, roleFinder } from '../signals/roles.js';
import type { Context } from '../signals/signals.js';
import { loadSettings } from '../workspace/checked-out.js';

const EXPORT_PLACES = ['.agents/incidents.csv', '.agents/incidents.json'];
const [MAILMAP, IGNORED_REVS] = ['.mailmap', '.git-blame-ignore-revs'];

export interface Inputs {
  settings: Settings;
  incidentRows: IncidentRow[];
  /** About what the export holds and `incidentRows` lacks. */
  exportWarnings?: string[];
  /** Repository paths where an artifact may be committed. */
  artifactPaths: string[];
}

type FileReader = (path: string, namedBy?: string) => Promise<Buffer | undefined>;

function fileReader({ root, engine, tip }: Repository): FileReader {
  const committed: FileReader = async (path) =>
    (await readSnapshot(engine, tip, (other) => other === path)).contents.get(path);
  if (root === undefined) return committed;
  return (path, namedBy) =>
    readCheckedOut(locateWorkTree(root), path, MAX_EXPORT_BYTES, 'BAD_INCIDENT_EXPORT', namedBy).catch((error) => {
      // Only git can tell whether the file on disk is private.
      if (error instanceof MinerError && error.code === 'GIT_NEEDED') return committed(path);
      throw error;
    });
}

async function readIncidentRows(
  repository: Repository,
  { incidentsFile, incidentTitles, repositories }: Settings,
  read: FileReader,
): Promise<Pick<Inputs, 'incidentRows' | 'exportWarnings'>> {
  const rows: IncidentRow[][] = [];
  const exportWarnings: string[] = [];
  const warn = (sentence: string): void => void exportWarnings.push(sentence);
  for (const path of incidentsFile === undefined ? EXPORT_PLACES : [incidentsFile]) {
    // A team may keep its export out of git, and then no setting may publish its text.
    const bytes = await read(path, EXPORT_PLACES.includes(path) && !incidentTitles ? undefined : SETTINGS_PATH);
    if (bytes) {
      const { parseIncidentExport } = await import('../incidents/export.js');
      rows.push(parseIncidentExport(bytes, path, warn, repositories ?? ownRemotes(repository)));
    } else if (incidentsFile !== undefined) {
      throw new MinerError(
        'BAD_INCIDENT_EXPORT',
        `There is no ${path}.`,
        `Add it, or remove "incidentsFile" from ${SETTINGS_PATH}.`,
      );
    }
  }
  return { incidentRows: rows.flat().map((row) => (incidentTitles ? row : { ...row, title: '' })), exportWarnings };
}

/** A repository without `root` gives the files of its tip. */
export async function readInputs(repository: Repository, out?: string): Promise<Inputs> {
  const { root } = repository;
  const read = fileReader(repository);
  const settings = root === undefined ? await settingsFrom(await read(SETTINGS_PATH)) : await loadSettings(root);
  const own = root === undefined || out === undefined ? undefined : pathBelow(root, out);
  const artifactPaths = [...new Set([...ARTIFACT_PLACES, own ?? ARTIFACT_PATH])];
  return { settings, ...(await readIncidentRows(repository, settings, read)), artifactPaths };
}

function isAttributes(path: string): boolean {
  return baseName(path) === '.gitattributes';
}

/** A commit's files, with the content of those that `contextOf` and the manifests need. */
export function snapshotAt({ engine }: Repository, commit: string | undefined): Promise<Snapshot> {
  return readSnapshot(
    engine,
    commit,
    (path) => path === MAILMAP || path === IGNORED_REVS || isAttributes(path) || isManifest(path),
  );
}

function roleReader({ generated, generators }: Settings, snapshot: Snapshot): Context['roleOf'] {
  const isListed = globMatcher(generated);
  const isOutput = rootedGlobMatcher(generators.flatMap(({ outputs }) => outputs));
  const attribute = generatedByAttributes(textsOf(snapshot, isAttributes));
  const roleOf = roleFinder();
  const roles = new Map<string, Role>();
  function judge(path: string): Role {
    const marked = isListed(path) || isOutput(path) || attribute(path);
    if (marked) return 'generated';
    const role = roleOf(path);
    return marked === false && role === 'generated' ? 'production' : role;
  }
  return (path) => roles.get(path) ?? (roles.set(path, judge(path)).get(path) as Role);
}

export function contextOf({ settings, incidentRows, artifactPaths }: Inputs, snapshot: Snapshot): Context {
  const text = (path: string): string => decodeText(snapshot.contents.get(path) ?? Buffer.alloc(0));
  const isIncluded = settings.include.length > 0 ? globMatcher(settings.include) : () => true;
  const isExcluded = globMatcher(settings.exclude);
  const isArtifact = (path: string): boolean => artifactPaths.includes(path);
  return {
    settings,
    incidentRows,
    mailmap: text(MAILMAP),
    ignoredRevs: text(IGNORED_REVS),
    isArtifact,
    isMined: (path) => !isArtifact(path) && isIncluded(path) && !isExcluded(path),
    roleOf: roleReader(settings, snapshot),
  };
}
