// Whether a lockfile's own content agrees with what a change does to its manifest.
import { JAVASCRIPT_LOCKFILES } from './javascript.js';
import { hasNewHash, type Lockfile, type Requirements, type Texts, tableAt, unlocked } from './lockfile.js';
import { TOML_LOCKFILES } from './toml.js';

function pairsIn(text: string, pattern: RegExp): Requirements {
  return new Map([...text.matchAll(pattern)].map(([, name, wanted]) => [name, wanted]));
}

/** A module that is replaced has no sum of its own. */
function go(texts: Texts): string[] {
  const read = (text: string): Requirements =>
    pairsIn(text.replace(/^(?:exclude|retract) \([^)]*/gm, ''), /^(?:require |\t)(\S+) (v\S+)(?: +\/\/.*)?$/gm);
  const isReplaced = (name: string): boolean =>
    texts.after.split('\n').some((line) => line.split('=>')[0].includes(name) && line.includes('=>'));
  return unlocked(
    texts,
    read,
    (name, wanted) => texts.member !== '' || !wanted || isReplaced(name) || texts.lock.includes(`${name} ${wanted}`),
  );
}

function bundler(texts: Texts): string[] {
  const sorted = (ranges: string = ''): string =>
    (ranges.match(/[~><=!]* *\d[\w.]*/g) ?? [])
      .map((one) => one.replace(/^=| /g, ''))
      .sort()
      .join();
  const read = (text: string): Requirements =>
    new Map(
      [
        ...pairsIn(
          text,
          /^[ \t]{0,9}gem[ (]["']([\w.-]+)["']((?:, *["'][^"'\n]*["'])*)(?!.*(?:#\{|ENV|\b(?:if|unless)\b))/gm,
        ),
      ].map(([name, ranges]) => [name, sorted(ranges)]),
    );
  const locked = pairsIn(
    texts.lock.split(/^DEPENDENCIES$/m)[1]?.split('\n\n')[0] ?? '',
    /^ {2}([\w.-]+)(?: \((.*)\))?/gm,
  );
  return unlocked(texts, read, (name, wanted) => {
    if (texts.member !== '') return true;
    return wanted === undefined
      ? !locked.has(name) || texts.after.includes(name) || /^gemspec/m.test(texts.after)
      : locked.has(name) && sorted(locked.get(name)) === wanted;
  });
}

function composer(texts: Texts): string[] {
  const read = (text: string): Requirements =>
    new Map(
      ['require', 'require-dev'].flatMap((table) =>
        Object.entries(tableAt(JSON.parse(text), table)).map(
          ([name, wanted]) => [`${table} ${name}`, String(wanted)] as const,
        ),
      ),
    );
  return unlocked(texts, read, () => texts.member !== '' || hasNewHash(texts));
}

const ALL: Lockfile[] = [
  ...JAVASCRIPT_LOCKFILES,
  ...TOML_LOCKFILES,
  { name: 'go.sum', manifest: 'go.mod', command: 'go mod tidy', disagreements: go },
  { name: 'Gemfile.lock', manifest: 'Gemfile', command: 'bundle lock', disagreements: bundler },
  {
    name: 'composer.lock',
    manifest: 'composer.json',
    command: 'composer update --minimal-changes',
    disagreements: composer,
  },
];

export const LOCKFILES: Lockfile[] = ALL.map((lockfile) => ({
  ...lockfile,
  disagreements(texts) {
    try {
      return lockfile.disagreements(texts);
    } catch {
      // A file that is broken, as while it is being typed, says nothing.
      return [];
    }
  },
}));
