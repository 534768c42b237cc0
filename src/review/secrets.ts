// Finds secrets in lines of text. secretlint knows the forms of tokens, private keys and addresses with a password.
// A plain password has no form, so it is known by the file or the name that holds it.
import { lintSource } from '@secretlint/core';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import { baseName } from '../model/path.js';

export const WITHHELD = '[withheld]';

export interface Line {
  text: string;
  /** The file that it is from, or ''. */
  path: string;
}

export interface Secret {
  kind: string;
  /** What may be sent in place of the line. */
  rest: string;
}

const RULE_PREFIX = '@secretlint/secretlint-rule-';
/** Without the rule by which a comment in the text switches the others off. */
const SCANNERS = rules
  .filter(({ meta }) => meta.id !== `${RULE_PREFIX}filter-comments`)
  .map((rule) => ({ id: rule.meta.id, rule }));

const ENV_FILE =
  /(?:^|\.)env(?:rc)?(?:\.(?![cm]?[jt]sx?$|d\.ts$)[\w.-]+)?$|\.tfvars$|^\.(?:npmrc|pypirc)$|^credentials$/i;
const KEY_FILE = /\.(?:pem|key|ppk)$|^id_(?:rsa|dsa|ecdsa|ed25519)$|^[._](?:netrc|pgpass|htpasswd|git-credentials)$/i;
const VARIABLE = /^\s*(?:export )?[\w.-]+\s*=(?=\s*\S|$)/;
/** Where a value needs no quotes. */
const SETTINGS_FILE = /\.(?:ya?ml|ini|cfg|cnf|conf|properties|sh|bash|zsh)$|^Dockerfile|^$/i;

const NAME = `(?:${[
  'pass(?:word|wd|phrase)|pwd|[_.-]pass|secret|token|credentials?|authorization',
  '(?:api|access|secret|private|signing|encryption|master)[_.-]?key(?:_base)?',
].join('|')})`;
const IS = String.raw`["'\]]{0,2}\s{0,20}(?::\s?\w{1,20}\s?=|:=|=>|[:=])\s{0,20}`;
/** A value that starts so is a reference to the secret. */
const LITERAL = String.raw`(?!\$[{(]|\$[a-zA-Z_]+(?:["'\s]|$)|\{[{%]|<|=)`;
const QUOTED_VALUE = new RegExp(String.raw`(${NAME}${IS}[a-z]?(["'\x60]))${LITERAL}(?:\\.|(?!\2)[^\\]){4,}`, 'gi');
const BARE_VALUE = new RegExp(
  String.raw`(${NAME}${IS})${LITERAL}(?!["'\s]|(?:true|false|null|none|write|read)\s*$).{4,}`,
  'gi',
);
const SHELL_VALUE = new RegExp(String.raw`((?:PASSWORD|PASSWD|_PASS|SECRET|TOKEN|_KEY)=)${LITERAL}[^\s"']{4,}`, 'g');
const ELEMENT_VALUE = new RegExp(String.raw`(<[\w.-]{0,40}${NAME}>)${LITERAL}[^<]{4,}`, 'gi');

const LONG_WORD = /(?<![\w+/-]|\bh1:)[\w+/-]{24,}/g;
/** The keys of Stripe and Google, and signed web tokens. */
const TOKEN_START = /^(?:[sr]k_(?:live|test)_|AIza|eyJ)/;
const CHECKSUM = /^sha\d+-/;
/** In random letters and digits 0.44 of the characters start a new word, and in a name about 0.2. */
const RANDOM_STARTS = 0.3;
/** And about 0.16 of them are in a run of three small letters, against half of a name's. */
const RANDOM_RUNS = 0.35;
const RUN = /[a-z]{3,}/g;
const WORD_START = /(?<=[a-z\d])[A-Z]|(?<=[A-Za-z])\d|(?<=\d)[a-z]/g;
const KEY_LINE = /^\s*[A-Za-z\d+/]+={0,2}\s*$/;
const PEM_LINE_LENGTH = 64;

function isRandom(word: string): boolean {
  if (TOKEN_START.test(word)) return true;
  const isMixed = [/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(word));
  const share = (pattern: RegExp): number => (word.match(pattern) ?? []).join('').length / word.length;
  return isMixed && !CHECKSUM.test(word) && (share(WORD_START) >= RANDOM_STARTS || share(RUN) <= RANDOM_RUNS);
}

function byFile({ text, path }: Line): Secret | undefined {
  const name = baseName(path);
  if (text.trim() === '') return undefined;
  if (KEY_FILE.test(name)) return { kind: 'key file', rest: WITHHELD };
  if (!ENV_FILE.test(name)) return undefined;
  const variable = VARIABLE.exec(text)?.[0] ?? '';
  // The last line of a key may end in "=", and look like a name.
  const isName = !isRandom(variable) && !text.endsWith('==');
  return isName && variable === text ? undefined : { kind: 'env file', rest: (isName ? variable : '') + WITHHELD };
}

function byValue({ text, path }: Line): Secret | undefined {
  const patterns = [
    QUOTED_VALUE,
    SHELL_VALUE,
    ELEMENT_VALUE,
    ...(SETTINGS_FILE.test(baseName(path)) ? [BARE_VALUE] : []),
  ];
  const named = patterns.reduce((rest, pattern) => rest.replace(pattern, `$1${WITHHELD}`), text);
  const rest = named.replace(LONG_WORD, (word) => (isRandom(word) ? WITHHELD : word));
  return rest === text ? undefined : { kind: named === text ? 'random string' : 'named secret', rest };
}

/** A hunk may show the middle of a key, without the lines by which secretlint would know it. */
function byKeyBody(lines: readonly Line[], at: number): Secret | undefined {
  const isBody = (text = ''): boolean =>
    KEY_LINE.test(text) && text.trim().length >= PEM_LINE_LENGTH && /[g-z]/.test(text) && /[G-Z]/.test(text);
  const { text } = lines[at];
  const isEnd =
    KEY_LINE.test(text) && (isBody(lines[at - 1]?.text) || /-END .*PRIVATE KEY/.test(lines[at + 1]?.text ?? ''));
  return isBody(text) || isEnd ? { kind: 'encoded data', rest: WITHHELD } : undefined;
}

/** By line, from 0. Whole lines go, since some rules give only the start of what they found. */
async function byForm(lines: readonly Line[]): Promise<Map<number, Secret>> {
  // secretlint ends a line at these too.
  const content = lines.map(({ text }) => text.replace(/[\r\n\u2028\u2029]/g, ' ')).join('\n');
  const { messages } = await lintSource({
    source: { content, filePath: 'diff', contentType: 'text' },
    options: { config: { rules: SCANNERS }, noPhysicFilePath: true },
  });
  const found = new Map<number, Secret>();
  for (const { ruleId, loc } of messages) {
    const secret = { kind: ruleId.slice(RULE_PREFIX.length), rest: WITHHELD };
    for (let line = loc.start.line; line <= loc.end.line; line++) found.set(line - 1, secret);
  }
  return found;
}

/** For each line, the secret in it. `known` are values that must not be sent, whatever they look like. */
export async function secretsIn(lines: readonly Line[], known: readonly string[]): Promise<(Secret | undefined)[]> {
  const formed = await byForm(lines);
  return lines.map((line, at) => {
    if (known.some((value) => line.text.includes(value))) return { kind: "provider's key", rest: WITHHELD };
    return byKeyBody(lines, at) ?? byFile(line) ?? formed.get(at) ?? byValue(line);
  });
}
