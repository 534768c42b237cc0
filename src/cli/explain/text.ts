// An explanation as lines for a terminal.
import type { Explanation } from '../../explain/explain.js';
import type { ExplainedPartner, FileHistory } from '../../explain/file.js';
import type { People } from '../../explain/people.js';
import { repositorySentence, type Trend, trendSentence } from '../../explain/trend.js';
import { SOURCE_WORDS } from '../../gate/wording.js';
import { counted, grouped } from '../../model/text.js';
import { SHORT_ID } from '../../signals/events.js';
import { scoreBasis } from '../../signals/score-basis.js';
import { STRENGTH_BASIS } from '../../signals/strength-basis.js';
import { commandForShell } from '../../workspace/evidence-command.js';
import { section } from '../output.js';

const QUARTERS_SHOWN = 12;
const BAR_WIDTH = 30;

function partnerLines(partners: readonly ExplainedPartner[]): string[] {
  return partners.flatMap(({ path, strength, count, of, tooling, examples }) => [
    `${strength.toFixed(2)}  ${path}  (${count} of ${counted(of, 'commit')}${tooling ? ', a tooling pair' : ''})`,
    ...examples.map(({ commit, date, subject }) => `        ${commit.slice(0, SHORT_ID)} ${date} ${subject}`),
  ]);
}

function historyLines(mined: FileHistory, since: string): string[] {
  const {
    role,
    fragility,
    changeCount,
    usedCount = changeCount,
    aiModificationCount,
    revertCount,
    incidentCount = 0,
    evidence,
  } = mined;
  const recent = evidence.some(({ date }) => date >= since);
  return [
    `  ${recent ? 'Fragile: it had a' : 'Not fragile by history, which is not approval: it has no evidence of a'} revert or incident since ${since}.`,
    `  Score ${fragility.toFixed(2)}. Role: ${role}. ${scoreBasis(role)}`,
    `  ${counted(changeCount, 'change')} (${aiModificationCount} by AI), ${counted(revertCount, 'revert')}, ${counted(incidentCount, 'incident')}.`,
    ...(usedCount < changeCount
      ? [`  Partners are counted over ${counted(usedCount, 'commit')}: the rest are bots', sweeps or copies.`]
      : []),
  ];
}

function evidenceLines({ formerNames, evidence, revertCount, incidentCount = 0 }: FileHistory): string[] {
  return [
    ...section('Former names', formerNames),
    ...section(
      revertCount + incidentCount > evidence.length
        ? `Evidence, the newest ${evidence.length} (\`report\` lists the rest)`
        : 'Evidence',
      evidence.flatMap(({ claim, command }) => [claim, ...(command ? [`  ${commandForShell(command)}`] : [])]),
    ),
  ];
}

function pairLines(mined: FileHistory): string[] {
  const hasPairs = mined.partners.length + mined.partnerOf.length > 0;
  return [
    ...section('When it changes, so do', partnerLines(mined.partners)),
    ...section('It changes when these do', partnerLines(mined.partnerOf)),
    ...(hasPairs ? [`  ${STRENGTH_BASIS}`] : []),
  ];
}

function padded(count: number): string {
  return grouped(count).padStart(5);
}

function trendLines(trend: Trend, isWhole: boolean): string[] {
  const quarters = trend.quarters.slice(-QUARTERS_SHOWN);
  const most = Math.max(BAR_WIDTH, ...quarters.map(({ changes }) => changes));
  return section('Changes by quarter', [
    trendSentence(trend),
    ...(isWhole ? [] : [repositorySentence(trend)]),
    ...quarters.map(({ quarter, changes }, at) =>
      [
        quarter,
        padded(changes),
        '#'.repeat(Math.ceil((BAR_WIDTH * changes) / most)),
        at === quarters.length - 1 && `(to ${trend.until})`,
      ]
        .filter(Boolean)
        .join(' '),
    ),
  ]);
}

function functionLines({ kind, functions: { commits, unread, busiest } }: Explanation): string[] {
  const basis = `${kind === 'file' ? 'its' : "its busiest files'"} last ${counted(commits, 'commit')}`;
  return section(`Functions and sections that change most, in ${basis}`, [
    ...busiest.flatMap(({ name, path, changes, partners }) => [
      `${padded(changes)}  ${name}${kind === 'file' ? '' : `  in ${path}`}`,
      ...partners.map((partner) => `         with ${partner.path}  (${partner.count} of ${changes})`),
    ]),
    ...(unread > 0 ? [`${counted(unread, 'edit')} could not be read: binary, too large or not in this clone.`] : []),
  ]);
}

function packageLines({ packages: { by, of, partners } }: Explanation): string[] {
  return section(
    `${by === 'package' ? 'Packages' : 'Top-level folders'} that it changes with, in its ${counted(of, 'commit')}`,
    partners.map(
      ({ path, count, through }) =>
        `${padded(count)}  ${path === '.' ? '(root)' : path}  most often ${through.path} (${through.count})`,
    ),
  );
}

function peopleLines({ since, until, commits, byAgents, authors, authorCount }: People): string[] {
  const others = authorCount - authors.length;
  return section(`Who knows it, from ${counted(commits, 'commit')} between ${since} and ${until}`, [
    ...authors.map(({ name, commits, last }) => `${padded(commits)}  ${name}  (last on ${last})`),
    ...(others > 0 ? [`       and ${counted(others, 'other')}`] : []),
    `Agents wrote or helped with ${byAgents} of them (${Math.round((100 * byAgents) / commits)}%).`,
  ]);
}

function manualLines({ fragility, partners }: Explanation['manual']): string[] {
  return section('In "manual"', [
    ...(fragility ? [`Fragile: ${fragility.reason} (${SOURCE_WORDS[fragility.source]})`] : []),
    ...(fragility?.evidence.map(({ claim }) => `  ${claim}`) ?? []),
    ...partners.map((partner) => `Changes with ${partner.path} (${SOURCE_WORDS[partner.source]})`),
  ]);
}

function openingLines({ kind, path, name, mined, files, fragileSince }: Explanation): string[] {
  if (mined) return [path, ...historyLines(mined, fragileSince)];
  if (!files) return [path, '  It has no mined history: it is not committed, or the settings leave it out.'];
  return [
    path,
    `  ${kind === 'package' && name ? `The package ${name},` : `A ${kind}`} of ${counted(files.count, 'file')}.`,
    ...section(
      'Busiest files, by changes in its last year of work',
      files.busiest.map((file) => `${padded(file.changes)}  ${file.path}  (${file.direction})`),
    ),
  ];
}

export function linesOf(explanation: Explanation): string[] {
  const { mined, trend, people, manual } = explanation;
  return [
    ...openingLines(explanation),
    ...(trend ? trendLines(trend, explanation.path === '.') : []),
    ...(mined ? evidenceLines(mined) : []),
    ...functionLines(explanation),
    ...(mined ? pairLines(mined) : []),
    ...packageLines(explanation),
    ...(people ? peopleLines(people) : []),
    ...manualLines(manual),
  ];
}
