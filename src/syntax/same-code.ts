// Whether two texts are the same program. Patterns rule most edits out, and a parser confirms the rest.
import { digestOf, parserOfText } from './answers.js';
import { isDirective, seemSameCode, withoutComments } from './comments.js';
import { isComment, type SyntaxNode } from './parser.js';

/** Every character of these counts. */
const LITERAL = /string(?:_literal)?$|heredoc_body|^regex$|char(?:acter)?_literal/;
/** In a language with these, a line that looks like a comment may be text. */
const HEREDOC = /<<[-~]?["']?\w|''\n|\$\$|\[\[\n|\\\n/;

/** The shape and the words of a tree, without its comments. */
function tokensOf(root: SyntaxNode): string {
  const [cursor, tokens] = [root.walk(), [] as string[]];
  for (let depth = 0; depth >= 0; ) {
    const type = cursor.nodeType;
    const isSkipped = /comment|^expression_statement$/.test(type) && isComment(cursor.currentNode);
    if (!isSkipped && !LITERAL.test(type) && cursor.gotoFirstChild()) {
      tokens.push(`${depth++} ${type}`);
      continue;
    }
    if (!isSkipped || isDirective(cursor.nodeText)) tokens.push(`${depth} ${cursor.nodeText.replace(/^\s+$/, '')}`);
    while (depth >= 0 && !cursor.gotoNextSibling() && depth-- > 0) cursor.gotoParent();
  }
  cursor.delete();
  return tokens.join('\0');
}

/** Without a grammar, only a blank line or a comment on a line of its own is no code. */
function codeLines(path: string, text: string): string {
  const code = HEREDOC.test(text) ? text : withoutComments(path, text);
  const isCode = code.split('\n').map((line) => line.trim() !== '');
  return text
    .split('\n')
    .flatMap((line, at) => (isCode[at] ? [line.trimEnd()] : []))
    .join('\n');
}

async function meaningOf(path: string, text: string): Promise<string> {
  if (/\.ya?ml$/.test(path)) {
    const { Lexer } = await import('yaml');
    const tokens = [...new Lexer().lex(text)];
    // After its mark comes a scalar, which may start with anything.
    return tokens.filter((token, at) => tokens[at - 1] === '\x1f' || !/^(?:#|\s*$)/.test(token)).join('\0');
  }
  return (await parserOfText(path, text)('tokens', (root) => digestOf(tokensOf(root)))) ?? codeLines(path, text);
}

/** Whether two texts differ in nothing but comments and white space. */
export async function haveSameCode(path: string, ...texts: [before: string, after: string]): Promise<boolean> {
  const [before, after] = texts.map((text) => text.replaceAll('\r\n', '\n'));
  if (before === after) return true;
  if (!seemSameCode(path, before, after)) return false;
  // JSON has only strings and punctuation, which the patterns read exactly.
  return /\.json[c5]?$/.test(path) || (await meaningOf(path, before)) === (await meaningOf(path, after));
}
