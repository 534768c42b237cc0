// A finding gives places, names, paths and version numbers, and never the content of a line or a string. Every reason
// passes through here. A text is kept only for what it is, and no list of what secrets look like is involved.
import { type ChangeSet, namesOf } from '../change/change-set.js';
import { textsOf } from '../change/edit.js';
import { typedNamesOn } from '../facts/commands.js';
import { definitionOn, isCommentLine } from '../facts/definitions.js';
import { hasKeys, languageOf } from '../facts/file-names.js';
import { roleByName } from '../facts/roles.js';
import { LETTERS, LONGEST_LINE } from '../facts/words.js';
import { remembered } from '../model/remembered.js';
import { bareCode } from '../syntax/comments.js';
import type { Reason } from './findings.js';

const VERSION = /^[v^~]?\d{1,4}(?:\.\d{1,4}){1,2}(?:[.-]?(?:alpha|beta|rc|dev|a|b)\.?\d{0,3})?$|^v\d{1,3}$|^\d\d$/;
const IDENTIFIER = new RegExp(`[A-Za-z_$${LETTERS}][\\w$${LETTERS}]*`, 'g');
/** A key of digits and letters in a map may be a token, so only words count. */
const QUOTED_KEY = /^\s*["']([A-Za-z]{1,15}(?:[_-][A-Za-z]{1,15}){1,6})["']: /;
/** What a manifest requires: a key, a name before a range, or a gem. */
const REQUIRED =
  /(?:^\s*(?:require )?["']?|["'.])(@?[A-Za-z][\w./-]*)(?=["']?\s*(?::|[=<>~!]=?\s*["\d{]|v\d|\[\w))|(?<=gem ["'])([\w.-]+)/g;

/** The words of a file that stand where a name does: in code outside strings and comments, or as a key. */
function namesIn(path: string, text: string): string[] {
  const lines = text.split('\n').filter((line) => line.length <= LONGEST_LINE && !isCommentLine(line));
  const typed = lines.flatMap((line) =>
    typedNamesOn(path, line).flatMap(({ name }) => [name, name.replace(/^--/, '')]),
  );
  const keys = lines.flatMap((line) => QUOTED_KEY.exec(line)?.[1] ?? []);
  // A quote in a regular expression can make the code after it look like a string.
  const declared = lines.flatMap((line) =>
    /^(?:export|pub|func|function|class|def|const) /.test(line) ? (definitionOn(line)?.name ?? []) : [],
  );
  if (languageOf(path)) return typed.concat(keys, declared, bareCode(path, text).match(IDENTIFIER) ?? []);
  if (roleByName(path) === 'manifest')
    return typed.concat(
      lines.flatMap((line) =>
        [...line.matchAll(REQUIRED)].flatMap(([, key, name = key]) => [name, name.toLowerCase().replace(/[_.]/g, '-')]),
      ),
    );
  return typed.concat(
    hasKeys(path) ? lines.flatMap((line) => definitionOn(line.replace(/^export /, ''))?.name ?? []) : [],
  );
}

/** A function that takes from a reason whatever is not a name in the changed file, a path or a version. */
export function withoutValues({ files }: ChangeSet): (reason: Reason, changed: string) => Reason {
  const namesOfFile = remembered((path: string) => {
    const texts = files
      .filter((file) => namesOf(file).includes(path))
      .flatMap((file) => Object.values(textsOf(file) ?? {}));
    return new Set(texts.flatMap((text) => namesIn(path, text)));
  });
  const isPath = (text: string, changed: string): boolean =>
    files.some((file) => namesOf(file).includes(changed) && namesOf(file).some((path) => path.includes(text)));
  return (reason, changed) => {
    if (reason.kind === 'fragility') return reason;
    const isShown = (field: string, value: unknown): boolean =>
      !/^(?:text|replacement|name|place)$/.test(field) ||
      (typeof value === 'string' && (VERSION.test(value) || namesOfFile(changed).has(value) || isPath(value, changed)));
    return Object.fromEntries(Object.entries(reason).filter(([field, value]) => isShown(field, value))) as Reason;
  };
}
