// A text without its comments, or without its strings too, as a parser sees them. Everything keeps its place.
import { parserOfText } from './answers.js';
import { bareCode, blanked, emptied, withoutComments } from './comments.js';
import { isComment, type SyntaxNode } from './parser.js';

const COMMENTS = ['comment', 'line_comment', 'block_comment'];
const STRINGS = `string template_string regex string_literal raw_string_literal interpreted_string_literal rune_literal
  char_literal character_literal verbatim_string_literal encapsed_string heredoc_body jsx_text`.split(/\s+/);

/** Three numbers for each comment and string: where it starts and ends, and 1 if it is prose. */
function spansIn(root: SyntaxNode, text: string): Int32Array {
  const spans = root.descendantsOfType([...COMMENTS, ...STRINGS]).flatMap((node) => {
    // The type `string` of TypeScript is a keyword with the same name.
    if (!node?.isNamed) return [];
    const isBlock = /^r?("""|'{3})/.test(text.slice(node.startIndex, node.startIndex + 4));
    const isProse = COMMENTS.includes(node.type) || (isBlock && isComment(node.parent ?? node));
    return [node.startIndex, node.endIndex, Number(isProse)];
  });
  return Int32Array.from(spans);
}

async function without(path: string, text: string, strings: boolean): Promise<string | undefined> {
  const spans = await parserOfText(path, text)('spans', (root) => spansIn(root, text));
  if (!spans) return undefined;
  let [result, at] = ['', 0];
  for (let row = 0; row < spans.length; row += 3) {
    const [start, end, isProse] = spans.subarray(row, row + 3);
    if (start < at || !(isProse || strings)) continue;
    result += text.slice(at, start) + (isProse ? blanked : emptied)(text.slice(start, end));
    at = end;
  }
  return result + text.slice(at);
}

export async function codeOf(path: string, text: string): Promise<string> {
  return (await without(path, text, false)) ?? withoutComments(path, text);
}

export async function bareCodeOf(path: string, text: string): Promise<string> {
  return (await without(path, text, true)) ?? bareCode(path, text);
}
