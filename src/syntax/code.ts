// A text without its comments, or without its strings too, as a parser sees them. Everything keeps its place.
import { bareCode, blanked, emptied, withoutComments } from './comments.js';
import { isComment, parsed, type SyntaxNode } from './parser.js';

const COMMENTS = ['comment', 'line_comment', 'block_comment'];
const STRINGS = `string template_string regex string_literal raw_string_literal interpreted_string_literal rune_literal
  char_literal character_literal verbatim_string_literal encapsed_string heredoc_body jsx_text`.split(/\s+/);

function without(root: SyntaxNode, text: string, strings: boolean): string {
  let [result, at] = ['', 0];
  for (const node of root.descendantsOfType([...COMMENTS, ...STRINGS])) {
    // The type `string` of TypeScript is a keyword with the same name.
    if (!node?.isNamed || node.startIndex < at) continue;
    const piece = text.slice(node.startIndex, node.endIndex);
    const isProse = COMMENTS.includes(node.type) || (/^r?("""|'{3})/.test(piece) && isComment(node.parent ?? node));
    if (!isProse && !strings) continue;
    result += text.slice(at, node.startIndex) + (isProse ? blanked(piece) : emptied(piece));
    at = node.endIndex;
  }
  return result + text.slice(at);
}

export async function codeOf(path: string, text: string): Promise<string> {
  return (await parsed(path, text, (root) => without(root, text, false))) ?? withoutComments(path, text);
}

export async function bareCodeOf(path: string, text: string): Promise<string> {
  return (await parsed(path, text, (root) => without(root, text, true))) ?? bareCode(path, text);
}
