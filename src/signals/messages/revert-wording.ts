// What a message says about undoing other commits. Whether that holds is decided in reverts.ts, against history.
import { keywordPattern } from './keywords.js';
import { anyOf, ID, idsIn, pullsIn, REFERENCE, sentencesWith, wording } from './references.js';
import {
  ADVERBS,
  CONDITION,
  FOREIGN_REVERT_KEYWORDS,
  FOREIGN_RULES,
  PAST_WORK,
  PRODUCT_NOUN,
  RESTORING_VERBS,
  REVERT_KEYWORDS,
  RUNTIME_OBJECT,
  VERBS,
  WEAK_VERBS,
} from './revert-rules.js';
import { subjectKeyOf, withoutOwnPull } from './subject.js';

export interface RevertWording {
  /**
   * - `clear` is a revert whatever it undid.
   * - `bare` has only the word, as or after a prefix: `revert: …`, `am: revert …`.
   * - `weak` has only a word such as undo or rollback.
   * - `loose` counts only if its target is found.
   * - `restore` brings back what was reverted.
   */
  form: 'clear' | 'bare' | 'weak' | 'loose' | 'restore';
  ids: string[];
  pulls: number[];
  /** Keys of the subjects that it may be quoting. */
  subjects: number[];
}

const REVERT_KEYWORD = keywordPattern(REVERT_KEYWORDS);

const MAX_TARGETS = 20;

const ADVERB = `(?:(?:${anyOf(ADVERBS).source})[ -])`;
const [VERB, WEAK_VERB, RESTORING_VERB] = [VERBS, WEAK_VERBS, RESTORING_VERBS].map(
  (verbs) => `(?:${anyOf(verbs).source})`,
);
/** Words between a verb and its target. "Revert to H" names what is kept, so `to` is not one. */
const FILLER =
  '(?:(?:of|the|a|my|all|most|some|more|parts?|rest|remaining|portions?|bits?|one|two|earlier|previous|recent|changes?|made|done|introduced|from|in|by) ){0,6}';
const SIGNS = String.raw`[^\w"\u3040-\ud7af]{0,8}`;
/** What projects put before the verb: `area:`, `[tag]`, a ticket, an emoji, `Fixed #1 --`, `Unreviewed,`. */
const LEAD = wording`(?:
  ${SIGNS}(?:[^:"]{1,60}: |\[[^\]]{1,40}\] ?|:\w{1,30}: ?|[a-z]{2,10}-\d{1,9} |[^"]{1,40} --? |unreviewed[,.] )
){0,2}?${SIGNS}`.source;

const OPENING = wording`^(?<lead>${LEAD})${ADVERB}?
  (?<verb>${VERB}|${WEAK_VERB}|${RESTORING_VERB})(?:\^(?<power>\d))?
  (?<type>(?:\([^)]{0,60}\))?!?:)?(?:\.? |, (?!\S+:)|\.?$|(?=["'“「\u3040-\ud7af]))(?<rest>.*)`;
const RESTORING = wording`^${RESTORING_VERB}$`;
const WEAK = wording`^${WEAK_VERB}$`;
const QUOTE = /^(?:of |commit |PR )?["“'「](.*)/;
const STARTS_WITH_TARGET = wording`^${FILLER}${REFERENCE}`;
const LATEST = wording`(?:the |my )?(?:last|latest|previous|recent|accidental) (?:\w+ )?"?
  (?:change|commit|patch|fix)`.source;
const FEATURE = /^(?:feat(?:ure)?\b|(?:[^:]{1,40}: )?(?:add|implement|support|allow|let)\b)/i;

/** A revert that the subject speaks of after something else. */
const MENTION = wording`(?:\b${VERB}|\b${WEAK_VERB}):? (?:${FILLER}(?<target>${REFERENCE})|"(?<quote>.*)")|
  [([]revert[)\]]|[,;] (?:and )?${ADVERB}?revert(?:ed)? ${LATEST}|^(?:${LATEST}|th(?:is|at) change) (?:was )?reverted`;
/** The same, with no target: "fix the loop by reverting the renames", "tidy up and undo an accidental export". */
const SECOND_CLAUSE = wording`(?:\b(?<means>by|via) |(?:[,;.+&]| and| so) )${ADVERB}?(?<verb>${VERB}|${WEAK_VERB}) (?<rest>.*)`;
/** A sentence of the body that says what this commit reverts, and not what some other commit did or might do. */
const STATEMENT = wording`(?:(?:^|, |\()(?=effectively |partially )|\b(?:that|and) (?=this )|^(?:[-*] |\()?)(?:
    (?:this|it)(?: commit| patch| change| PR)? (?:is (?:an? )?)?|
    (?:(?:so|thus|therefore|for now|instead),? )?(?:let's |we |I )?|fix (?:this|it) by 
  )${ADVERB}{0,2}(?:${VERB}|${WEAK_VERB}):? ${FILLER}
  (?<targets>${REFERENCE}(?:(?:,| and|, and)? ${REFERENCE}){0,19})`;
/** The same, about work that it describes and does not name. */
const DESCRIPTION = wording`^(?:
    (?:note that )?(?:this(?: commit| patch| change| PR)?|it(?= also)) (?:is an? )?${ADVERB}{0,2}(?:reverts|revert of|backs out)|
    (?:- )?${ADVERB}{0,2}(?:reverts?|backs? out)(?! back\b| this\b| it\b)
  ) (?<rest>.*)`;
/** The sentences that tools write. */
const FORMULA = wording`^(?:
  this reverts (?:commit ${ID}|(?:merge|pull) request)|reverts [\w.-]+/[\w.-]+#|backed out changeset|automated rollback|
  reverted commit \x60
)`;
const REFS = /^Refs?: (.{1,600})/im;
/** A squashed body lists the commits of a branch, which may have undone each other before any of them landed. */
const SQUASHED = /^(?:\* |Squashed commit of|[ \t]{0,8}(?:- )?Revert ")/m;

type Opening = { lead: string; verb: string; power?: string; type?: string; rest: string };

function openingOf(subject: string): Opening | undefined {
  const opening = OPENING.exec(subject)?.groups as Opening | undefined;
  // In `revert: revert S` the type only repeats the verb.
  const inner = opening?.type && !QUOTE.test(opening.rest) && /^revert/i.test(opening.rest) && openingOf(opening.rest);
  return inner ? { ...inner, type: inner.type ?? '!:' } : opening;
}

/** `Revert "Revert "S""` restores S, and one more `Revert` around that reverts it again. */
function restores({ verb, power = '1', rest }: Opening): boolean {
  if (RESTORING.test(verb) || Number(power) % 2 === 0) return true;
  const inner = openingOf(QUOTE.exec(rest)?.[1] ?? /^(?:of )?(?:the |my )?(revert.*)/i.exec(rest)?.[1] ?? '');
  return inner !== undefined && formOf(inner) === 'clear';
}

/** "Revert the code that hides prices when the cart is empty" is about code, for all its "when". */
function describesProduct(rest: string): boolean {
  const condition = rest.search(CONDITION);
  return (
    PRODUCT_NOUN.test(rest) ||
    (condition >= 0 &&
      !/\b(?:code|change|commit|fix|patch|logic)s? (?:to|that|which|for)\b/i.test(rest.slice(0, condition)))
  );
}

function formOf(opening: Opening): RevertWording['form'] {
  const { lead, verb, type, rest } = opening;
  if (restores(opening)) return 'restore';
  if (QUOTE.test(rest) || STARTS_WITH_TARGET.test(rest)) return 'clear';
  const isWeak = WEAK.test(verb);
  if (type !== undefined) return isWeak ? 'loose' : type === ':' ? 'bare' : 'clear';
  if (describesProduct(rest) || (isWeak && FEATURE.test(lead))) return 'loose';
  if (PAST_WORK.test(rest)) return 'clear';
  if (isWeak) return RUNTIME_OBJECT.test(rest) ? 'loose' : 'weak';
  return lead === '' && !rest.startsWith('--') ? 'clear' : 'bare';
}

/** In a quoted subject, only the pull request that landed it is a target; other numbers are what it spoke of. */
function targetsOfQuote(quote: string): Omit<RevertWording, 'form'> {
  const text = quote.includes('"') ? quote.slice(0, quote.lastIndexOf('"')) : quote;
  const landed = quote.match(/\([#!]\d{1,9}\)(?="|$)|^Merge pull request #\d{1,9}/g) ?? [];
  return { ids: [], pulls: pullsIn(landed.join()), subjects: [subjectKeyOf(text), subjectKeyOf(quote)] };
}

function targetsOfText(text: string): Omit<RevertWording, 'form'> {
  const withoutReports = text.replace(/\b(?:fix(?:e[sd])?|close[sd]?|refs?|see):? #\d+/gi, '');
  return { ids: idsIn(text), pulls: pullsIn(withoutReports), subjects: text === '' ? [] : [subjectKeyOf(text)] };
}

function readSecondClause(subject: string): RevertWording | undefined {
  const { means, verb, rest } = SECOND_CLAUSE.exec(subject)?.groups ?? {};
  if (rest === undefined || FEATURE.test(subject) || describesProduct(rest)) return undefined;
  if (PAST_WORK.test(rest)) return { form: 'clear', ...targetsOfText(rest) };
  return { form: means && !WEAK.test(verb) ? 'bare' : 'loose', ...targetsOfText(rest) };
}

function readForeign(subject: string): RevertWording | undefined {
  const isClear =
    !FEATURE.test(subject) &&
    FOREIGN_RULES.some(({ pattern, unless }) => pattern.test(subject) && !unless?.test(subject));
  return isClear ? { form: 'clear', ...targetsOfText(subject), subjects: [] } : undefined;
}

function readSubject(subject: string): RevertWording | undefined {
  const opening = openingOf(subject);
  if (opening) {
    const quote = QUOTE.exec(opening.rest)?.[1];
    return { form: formOf(opening), ...(quote === undefined ? targetsOfText(opening.rest) : targetsOfQuote(quote)) };
  }
  const mention = MENTION.exec(subject);
  if (!mention) return readSecondClause(subject);
  const { target, quote } = mention.groups ?? {};
  if (quote !== undefined) return { form: 'loose', ...targetsOfQuote(quote) };
  return { form: target === undefined ? 'clear' : 'loose', ...targetsOfText(target ?? '') };
}

function readBody(body: string): RevertWording | undefined {
  const sentences = sentencesWith(REVERT_KEYWORD, body);
  const statements = sentences.filter((sentence) => STATEMENT.test(sentence));
  if (statements.length === 0) {
    const rest = sentences.map((sentence) => DESCRIPTION.exec(sentence)?.groups?.rest).find(Boolean);
    if (!rest || /^to\b/.test(rest) || describesProduct(rest) || SQUASHED.test(body)) return undefined;
    return { form: 'clear', ...targetsOfText(rest), subjects: [] };
  }
  const targets = statements.map((sentence) => STATEMENT.exec(sentence)?.groups?.targets).join(' ');
  const isClear = statements.some((sentence) => FORMULA.test(sentence)) && !SQUASHED.test(body);
  return { form: isClear ? 'clear' : 'loose', ids: idsIn(targets), pulls: pullsIn(targets), subjects: [] };
}

function distinct<T>(...lists: (T[] | undefined)[]): T[] {
  return [...new Set(lists.flatMap((list) => list ?? []))].slice(0, MAX_TARGETS);
}

/** With `isOwnWording`, a team's own pattern has matched, and it only remains to find the target. */
export function readRevert(subject: string, body: string, isOwnWording = false): RevertWording | undefined {
  const title = withoutOwnPull(subject);
  const isEnglish = REVERT_KEYWORD.test(title);
  let head = isEnglish ? readSubject(title) : undefined;
  if (isEnglish || FOREIGN_REVERT_KEYWORDS.test(title)) head ??= readForeign(title);
  if (isOwnWording && head?.form !== 'restore') {
    const quote = /["“「](.*)/.exec(title)?.[1];
    const named = targetsOfText(title.replace(/^\W*\w+\W+/, ''));
    head = { ...(head ?? (quote === undefined ? named : targetsOfQuote(quote))), form: 'clear' };
  }
  const text = readBody(body);
  const form = text?.form === 'clear' && head?.form !== 'restore' ? 'clear' : (head ?? text)?.form;
  if (form === undefined) return undefined;
  const refs = head && idsIn(REFS.exec(body)?.[1] ?? '');
  return {
    form,
    ids: distinct(text?.ids, head?.ids, refs),
    pulls: distinct(text?.pulls, head?.pulls),
    subjects: distinct(head?.subjects),
  };
}

/** A revert's subject without the subject that it quotes, whose words belong to another commit. */
export function ownWords(subject: string): string {
  const rest = openingOf(subject)?.rest ?? '';
  return QUOTE.test(rest) || /^\w+(?:\(.*\))?: /.test(rest) ? subject.slice(0, -rest.length) : subject;
}
