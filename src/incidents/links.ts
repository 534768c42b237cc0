import { unescape as percentDecoded } from 'node:querystring';
import type { IncidentRow } from '../model/incident.js';
import { repositoryPath } from '../model/path.js';
import { counted } from '../model/text.js';
import { ExportFault, quoted, type WrittenIncident } from './columns.js';

const MAX_CELL_LENGTH = 100_000;
const PLACEHOLDER = /^(?:[-–—?]+|#?n\/?a|none|null|nil|nan|tbd|unknown|\\n|\[\])$/i;
const COMMIT_ADDRESS = /(?:\/commits?\/|\/commit\/?\?id=|\/\+\/|^[\w./-]+@)([0-9a-f]{7,64})(?!\w)/i;
const PULL_ADDRESS = /^(.*)\/(?:pulls?|pull-?requests?|merge_requests)\/(\d{1,9})(?!\w)/i;
const FILE_ADDRESS = /^(https?:\/\/.*?)\/(?:blob|tree)\/[^/]+\/([^?#]*).*/;
const COMMIT = /^[0-9a-f]{4,64}$/i;
const PULL = /^(?:(?:pr|mr|gh|pull)[#!-]?|([\w./-]*)[#!])?(\d{1,9})(?:\.0+)?$/i;
const FILLER_WORD = /^(?:and|&|commits?|prs?|mrs?|pull|merge|requests?|[#!])$/i;

type Links = Pick<IncidentRow, 'commits' | 'pulls' | 'paths'> & {
  /** Whether some were left out as another project's. */ hasForeign: boolean;
};
/** A commit's id is its own proof. Any other link is ours unless it names a `project` that is not. */
type Link = ({ commit: string } | { pull: number } | { path: string }) & { project?: string };

/** Splits a list however it is punctuated. Remarks in parentheses are dropped, but not the address of a Markdown link. */
function wordsOf(cell: string): string[] {
  const words = cell
    .normalize('NFKC')
    .replace(/\[[^[\]]*\]\((http[^()]*)\)|(?<=\S) *\([^()]*\)/g, ' $1 ')
    .split(/[\s,;|"'`()[\]<>]+/);
  return words.filter((word) => word !== '' && !PLACEHOLDER.test(word) && !FILLER_WORD.test(word));
}

function addressed(word: string): Link | undefined {
  const commit = COMMIT_ADDRESS.exec(word)?.[1];
  if (commit) return { commit: commit.toLowerCase() };
  const [, project, pull] = PULL_ADDRESS.exec(word) ?? /^()[#!](\d{1,9})$/.exec(word) ?? [];
  return pull ? { pull: Number(pull), project } : undefined;
}

function commitsIn(cell: string, place: string): Link[] {
  const fault = (value: string, remedy: string): ExportFault =>
    new ExportFault(`${place} has the commit ${quoted(value)}, which is not a commit id`, remedy);
  if (/^\d(?:[.,]\d+)?e\+\d+$/i.test(cell)) {
    throw fault(cell, 'A spreadsheet took it for a number: format the column as text and enter the id again.');
  }
  return wordsOf(cell).map((word) => {
    const link = COMMIT.test(word) ? { commit: word.toLowerCase() } : addressed(word);
    if (!link) throw fault(word, "Give the commit's hexadecimal id or its URL.");
    return link;
  });
}

function pullsIn(cell: string, place: string): Link[] {
  if (/^\d{1,2}[,\s]\d{3}$/.test(cell)) {
    throw new ExportFault(
      `${place} has the pull request ${quoted(cell)}, which could be one number or two`,
      'Write # before each number, with no thousands separator.',
    );
  }
  return wordsOf(cell.replace(/^(\d+),0+$/, '$1')).map((word) => {
    const [, project, number] = PULL.exec(word) ?? [];
    const link = Number(number) > 0 ? { pull: Number(number), project } : addressed(word);
    if (link) return link;
    throw new ExportFault(
      `${place} has the pull request ${quoted(word)}, which is not a number`,
      'Give its number or its URL.',
    );
  });
}

/** A space separates paths only when every word ends like a file or folder, since names can contain spaces. */
function splitPaths(cell: string): string[] {
  return cell
    .replace(/^\[(["'].*["'])\]$/s, '$1')
    .split(/[,;|\n]/)
    .map((entry) => entry.trim().replace(/^(["'`])(.*)\1$/, '$2'))
    .flatMap((entry) => {
      const words = entry.split(/\s+/);
      return words.every((word) => /(?:\.\w+(?::\d+)*|\/)$/.test(word)) ? words : [entry];
    });
}

function pathOf(written: string, place: string): Link {
  const [, project, encoded] = FILE_ADDRESS.exec(written) ?? [];
  const inRepository = project ? percentDecoded(encoded) : written;
  const name = inRepository.replace(/(?::\d+){1,2}$|#L\d+(?:-L?\d+)?$/, '').replace(/^[\\/]+/, '');
  const path = /^(?:[a-z]:[\\/]|\w+:\/\/)/i.test(name) ? undefined : repositoryPath(name);
  if (path) return { path, project };
  throw new ExportFault(
    `${place} has the path ${quoted(written)}, which is not a file or folder inside the repository`,
    'Give it from the repository root, such as src/app.ts.',
  );
}

/** The commits, pull requests and paths in an incident's cells, each once. */
export function linksOf(
  { place, cells, pathsAreListed }: WrittenIncident,
  isOurs: (project: string) => boolean,
): Links {
  if ([cells.commits, cells.pulls, cells.paths].flat().some((cell) => cell.length > MAX_CELL_LENGTH)) {
    throw new ExportFault(`${place} has a cell of over ${counted(MAX_CELL_LENGTH, 'character')}`, 'Shorten it.');
  }
  const all = [
    ...cells.commits.flatMap((cell) => commitsIn(cell, place)),
    ...cells.pulls.flatMap((cell) => pullsIn(cell, place)),
    ...(pathsAreListed ? cells.paths : cells.paths.flatMap(splitPaths))
      .filter((path) => path !== '' && !PLACEHOLDER.test(path))
      .map((path) => pathOf(path, place)),
  ];
  const links = all.filter(({ project }) => !project || isOurs(project));
  return {
    commits: [...new Set(links.flatMap((link) => ('commit' in link ? link.commit : [])))],
    pulls: [...new Set(links.flatMap((link) => ('pull' in link ? link.pull : [])))],
    paths: [...new Set(links.flatMap((link) => ('path' in link ? link.path : [])))],
    hasForeign: links.length < all.length,
  };
}
