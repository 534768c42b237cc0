import { realpathSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { type ExplainedPartner, explainFile, type FileHistory, findFile } from '../../explain/file.js';
import { existsIn, throughSymlinks } from '../../files/disk.js';
import { Lookup } from '../../gate/lookup.js';
import { SOURCE_WORDS } from '../../gate/wording.js';
import { isComplete } from '../../generate/mine-history.js';
import { type OpenHistory, withHistory } from '../../generate/with-history.js';
import { MinerError } from '../../model/errors.js';
import type { Fragility, Partner } from '../../model/evidence.js';
import { isWithin, repositoryPath } from '../../model/path.js';
import { counted } from '../../model/text.js';
import { dayOf, fragileSince } from '../../signals/dates.js';
import { SHORT_ID } from '../../signals/events.js';
import { commandForShell } from '../../workspace/evidence-command.js';
import { findArtifact, readWorkspaceFile } from '../../workspace/read.js';
import { EXIT, type ExitCode, print, printJson, section, warn } from '../output.js';
import { withProgress } from '../progress.js';
import { type ReadingFlags, readingOptions } from '../reading.js';

interface Explanation {
  path: string;
  complete: boolean;
  /** A revert or an incident from this day on makes a file fragile. */
  fragileSince: string;
  /** Null for a file without mined history. */
  mined: FileHistory | null;
  manual: { fragility: Fragility | null; partners: Partner[] };
}

/** What people wrote, apart from what was mined. */
function manualLookup(root: string | undefined): Lookup | undefined {
  const file = root && findArtifact(root);
  if (!file) return undefined;
  const workspace = readWorkspaceFile(file);
  const { specVersion, generatedAt, by } = workspace.generated;
  return new Lookup({ ...workspace, generated: { specVersion, generatedAt, by } });
}

async function explain(opened: OpenHistory, given: string): Promise<Explanation> {
  const {
    repository: { root },
    signals,
  } = opened;
  const { history, activity, context } = signals;
  const place = root === undefined ? {} : { root, cwd: realpathSync('.') };
  const asked = repositoryPath(isAbsolute(given) ? throughSymlinks(given) : given, place, (path) =>
    history.paths.includes(path),
  );
  if (asked === undefined)
    throw new MinerError('BAD_ARGUMENT', `${given} is outside the repository.`, 'Name a file in it.');
  const file = findFile(signals, asked);
  const path = file === undefined ? asked : history.lastPath[file];
  const lookup = manualLookup(root);
  const manual = { fragility: lookup?.fragility(path) ?? null, partners: lookup?.partners(path) ?? [] };
  const isFolder = history.currentPath.some((other) => other !== path && other !== undefined && isWithin(other, path));
  if (file === undefined && !manual.fragility && (isFolder || root === undefined || !existsIn(root, path))) {
    throw new MinerError(
      'BAD_ARGUMENT',
      `${given} is not a file of this repository.`,
      'Name one file, from the working directory.',
    );
  }
  return {
    path,
    complete: isComplete(history),
    fragileSince: dayOf(fragileSince(activity.newest ?? 0, context.settings.fragileDays)),
    mined: file === undefined ? null : await explainFile(opened, file),
    manual,
  };
}

function partnerLines(partners: readonly ExplainedPartner[]): string[] {
  return partners.flatMap(({ path, strength, count, of, tooling, examples }) => [
    `${strength.toFixed(2)}  ${path}  (${count} of ${counted(of, 'commit')}${tooling ? ', a tooling pair' : ''})`,
    ...examples.map(({ commit, date, subject }) => `        ${commit.slice(0, SHORT_ID)} ${date} ${subject}`),
  ]);
}

function historyLines(mined: FileHistory, since: string): string[] {
  const { role, fragility, changeCount, aiModificationCount, revertCount, incidentCount = 0, evidence } = mined;
  const recent = evidence.some(({ date }) => date >= since);
  return [
    `  ${recent ? 'Fragile: it had a' : 'Not fragile by history, which is not approval: it has no evidence of a'} revert or incident since ${since}.`,
    `  Score ${fragility.toFixed(2)}, from how recent and how focused its changes are. Role: ${role}.`,
    `  ${counted(changeCount, 'change')} (${aiModificationCount} by AI), ${counted(revertCount, 'revert')}, ${counted(incidentCount, 'incident')}.`,
    ...section('Former names', mined.formerNames),
    ...section(
      'Evidence',
      evidence.flatMap(({ claim, command }) => [claim, ...(command ? [`  ${commandForShell(command)}`] : [])]),
    ),
    ...section('When it changes, so do', partnerLines(mined.partners)),
    ...section('It changes when these do', partnerLines(mined.partnerOf)),
  ];
}

function linesOf({ path, mined, manual: { fragility, partners }, fragileSince }: Explanation): string[] {
  const claims = fragility
    ? [
        `Fragile: ${fragility.reason} (${SOURCE_WORDS[fragility.source]})`,
        ...fragility.evidence.map(({ claim }) => `  ${claim}`),
      ]
    : [];
  return [
    path,
    ...(mined
      ? historyLines(mined, fragileSince)
      : ['  It has no mined history: it is not committed, or the settings leave it out.']),
    ...section('In "manual"', [
      ...claims,
      ...partners.map((partner) => `Changes with ${partner.path} (${SOURCE_WORDS[partner.source]})`),
    ]),
  ];
}

export async function run(path: string, flags: ReadingFlags & { json?: boolean }): Promise<ExitCode> {
  const explanation = await withProgress((onProgress) =>
    withHistory({ ...readingOptions(flags), onProgress }, (opened) => explain(opened, path)),
  );
  if (!explanation.complete) warn('warning: This is a shallow clone, so the history is partial.');
  if (flags.json) printJson(explanation);
  else print(...linesOf(explanation));
  return EXIT.nothingToReport;
}
