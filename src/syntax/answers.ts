// What the parser said of a text. From one check to the next most files are as they were, and then it need not be loaded.
import { once } from '../model/remembered.js';
import { grammarOf, parsed, type SyntaxNode } from './parser.js';

const MAX_KEPT = 500;

/** By the digest of a text and the question, the oldest first. */
export type Answers = Map<string, unknown>;

let answers: Answers = new Map();
let hasNews = false;

export function recallAnswers(stored: Answers = new Map()): void {
  answers = stored;
  hasNews = false;
}

/** All of them, if any is new since the last call. */
export function answersToKeep(): Answers | undefined {
  const kept = hasNews ? answers : undefined;
  hasNews = false;
  return kept;
}

/** A pre-edit hook seldom gets here, and is spared loading the hashes. */
export async function digestOf(text: string): Promise<string> {
  return (await import('node:crypto')).createHash('sha256').update(text, 'utf16le').digest('base64');
}

/** `question` stands for `read`, whose result must be small and plain. Undefined where there is no tree. */
export type Ask = <T>(question: string, read: (root: SyntaxNode) => T) => Promise<T | undefined>;

export function parserOfText(path: string, text: string): Ask {
  const grammar = once(() => grammarOf(path));
  const digest = once(() => digestOf(text));
  return async <T>(question: string, read: (root: SyntaxNode) => T) => {
    if (grammar() === undefined) return undefined;
    const key = `${await digest()} ${grammar()} ${question}`;
    if (answers.has(key)) return answers.get(key) as T | undefined;
    const answer = await parsed(path, text, read);
    if (answers.set(key, answer).size > MAX_KEPT) answers = new Map([...answers].slice(MAX_KEPT / 2));
    hasNews = true;
    return answer;
  };
}
