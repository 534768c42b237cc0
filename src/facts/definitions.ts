// What a line defines, by shapes that many languages share. A contributor can add a line to the table.
import { LETTERS } from './words.js';

export interface Definition {
  name: string;
  /** A `declaration` can be used from other files. A `key` may as well be a use of one that is defined elsewhere. */
  kind: 'declaration' | 'key' | 'local';
}

const LONGEST_DEFINITION = 300;
const NAME = String.raw`([A-Za-z_$${LETTERS}][\w$${LETTERS}]*)`;
const MODIFIER = String.raw`(?:export|default|pub(?:\([\w ]+\))?|public|protected|private|internal|static|final|abstract|async|unsafe|extern|declare|typedef|inline|override|readonly|open|sealed|data)`;
const TYPE = String.raw`[\w<>[\],.?:]+[ *&]+`;
const STATEMENT =
  /^\s*(?:if|else|elif|for|foreach|while|switch|case|catch|return|throw|new|await|yield|do|with|match|import|from|use|assert)\b/;

const SHAPES = (
  [
    [
      'declaration',
      String.raw`^\s*(?:${MODIFIER} |const (?=fn|enum))*(?:function\*?|class|interface|trait|type|record|def|fn|func(?: \([^)]*\))?|fun|mod|macro_rules!|sub|proc) +(?:self\.)?${NAME}(?![\w$${LETTERS}]| (?!extends|implements|permits)\w+ \w)`,
    ],
    [
      'declaration',
      String.raw`^\s*(?:${MODIFIER} |const )*(?:struct|enum|union|module|namespace) +${NAME}(?=\s*(?:[{<(:]|implements|$))`,
    ],
    ['declaration', String.raw`^\s*#\s*(?:cmake)?define\s+${NAME}`],
    [
      'declaration',
      String.raw`^(?:\s*(?:export|pub(?:\(\w+\))?) +)?(?:const|let|var|val|static) +(?:mut )?${NAME} *[:=]`,
    ],
    ['declaration', String.raw`^(?:(?:module\.)?exports\.)?${NAME} *(?::[^=]+)?=(?!=|$)`],
    ['declaration', String.raw`^(?:${TYPE}){1,5}${NAME} ?\(`],
    ['declaration', String.raw`^\s*(?:${MODIFIER} )+(?:${TYPE}){0,3}${NAME}(?:<[^()]*>)?\(`],
    ['declaration', String.raw`^\s*(?:public|protected) (?:${MODIFIER} )*${TYPE}${NAME} *[=;]`],
    ['declaration', String.raw`^\s*(?:${TYPE}){0,3}${NAME} ?\((?:[^()'"]*)\)(?:: [^=]+| throws [\w, ]+)? *\{$`],
    ['local', String.raw`^\s*(?:const|let|var|val) +(?:mut )?${NAME}`],
    ['key', String.raw`^\s*(?:- |${MODIFIER} )*["']?([A-Za-z_][\w.-]*)["']?\??\s*(?::(?![:=])|=(?![=>~]|$))`],
    ['key', String.raw`^\s+(?:${TYPE}){1,4}\(\*${NAME}\)\(`],
    ['key', String.raw`["'\x60](?:-\w, )?--([a-z][\w-]+)`],
    ['key', String.raw`^\t+([A-Z]\w+) +[*[\]]*[A-Za-z][\w.[\]]*(?: +[\x60/]|$)`],
    ['local', String.raw`^\s+${NAME}\($`],
    ['key', String.raw`^\s+(?:(?:${TYPE}){1,4}${NAME}(?:\[\w*\])?;|([A-Z][A-Z\d_]+),)`],
  ] as const
).map(([kind, shape]) => ({ kind, shape: new RegExp(shape) }));

export function definitionOn(line: string): Definition | undefined {
  if (line.length > LONGEST_DEFINITION || STATEMENT.test(line)) return undefined;
  for (const { kind, shape } of SHAPES) {
    const match = shape.exec(line);
    if (match) return { name: match[1] ?? match[2], kind };
  }
  return undefined;
}

/** By its first characters, which is right for nearly every line and needs no more of the file. */
export function isCommentLine(line: string): boolean {
  return /^\s*(?:\/\/|\/\*|\*(?:\s|\/|$)|#(?:\s|$)|<!--|--\s|$)/.test(line);
}

export const IMPORT = /^\s*(?:import|use|from|#\s*include|require)\b|^\t(?:\w+ )?"[\w./-]+"$|\brequire\(['"]|^\} from /;
