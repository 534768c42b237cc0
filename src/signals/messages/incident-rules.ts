// The wordings that mark a commit as an incident: a pointer to the commit that caused it, or a name for it.
import { type Family, FIXES, HYPOTHETICAL, NEW_FEATURE, NOT_A_FEATURE } from './incident-terms.js';
import { anyOf, ID, REFERENCE, wording } from './references.js';
import { ADVISORIES, SECURITY_FIXES } from './security-rules.js';

/** Words before which a regression is one of statistics, or of the project's own checks. */
const NOT_OF_THE_PRODUCT = [
  'linear|logistic|ridge|lasso|polynomial|quantile|poisson|multivariate|visual|no|non|zero|without',
  'ci|tests?|e2e|lint|evals?|typecheck|coverage|review|add(s|ed)?( an?)?',
];

const CAUSE = `(?:the )?(?:changes? (?:in|from) )?(?<cause>${REFERENCE})`;
const DEFECT = wording`(?<![\w.])(?:
  bug|regression|breakage|crash(?:es)?|segfault|panic|leak|race|deadlock|hang|overflow|flaw|defect|vulnerability|
  problem|issue|failure|mistake|error
)s?\b`.source;
const REGRESSION = wording`(?<!\b(?:${anyOf(NOT_OF_THE_PRODUCT).source})[ -])
  \bregressions?\b${NOT_A_FEATURE}(?! (?:in|on|of) (?:the )?(?:CI|tests?|test suite)\b|_|/\w*[./]|\.\w)`.source;
const DENIED = /(?:\bnot|n't) (?:an? )?(?:regress|broken|caused)/i;

/** These are exact enough to hold even when the fix was a typo. */
export const TICKETS: Family = {
  keywords: ['incident', 'inc-', 'inc0', 'sev0', 'sev1', 'sev2', 'sev3', 'sev '],
  rules: [
    {
      pattern: new RegExp(String.raw`\b(?<name>INC(?:-\d{1,9}|0\d{3,9})|(?:SEV|[Ss]ev)[ -]?[0-3])\b${NOT_A_FEATURE}`),
      unless: NEW_FEATURE,
      label: '$&',
    },
    { pattern: /\bincident:? ?(?:of |on |from )?[#-]?(?<name>\d[\d/-]{0,18}\d|\d)\b/i, label: 'incident $&' },
  ],
};

const CAUSES: Family = {
  keywords: [
    ...['introduced', 'broke', 'broken', 'caused'].flatMap((verb) =>
      ['in', 'by', 'with', 'since'].map((by) => `${verb} ${by}`),
    ),
    ...['regress', 'fixes:', 'fixes commit'],
  ],
  rules: [
    {
      only: 'body',
      pattern: wording`^Fixes(?:: ?| (?=commit))(?<cause>(?:commit |https?://\S{1,120}?/commit/)?${ID})`,
      label: 'fixes $&',
    },
    {
      pattern: wording`\bregress(?:ions?|ed)(?: bug)?,?(?: (?:that|which))?(?: (?:was|is|has been))?
      (?: \(?(?:introduced|caused|added|brought|landed))?[ -]\(?(?:in|from|since|by|with|of|after):? ${CAUSE}`,
      unless: DENIED,
      label: 'regression from $&',
    },
    { pattern: wording`\bbroken?[ -](?:in|by|since|with):? ${CAUSE}`, unless: DENIED, label: 'broken by $&' },
    { pattern: wording`\bcaused[ -]by:? ${CAUSE}`, unless: DENIED, label: 'caused by $&' },
    {
      // "The option was introduced in H" only tells history, so what was introduced must be a defect, or go unnamed.
      pattern: wording`(?:^\W{0,4}(?:this was )?|
      ${DEFECT},? \(?(?:(?:that|which) )?(?:(?:was|were|is|got|has been) )?(?:\w+ly |first )?)
      introduced[ -](?:in|by|with):? ${CAUSE}`,
      label: 'bug from $&',
    },
    {
      pattern: wording`^(?:\S+: |this )?fix(?:e[sd])?\b(?! (?:this|it|that|by)\b).{0,80}
      \bintroduced (?:in|by|with) ${CAUSE}`,
      label: 'bug from $&',
    },
    {
      only: 'body',
      inFix: true,
      pattern: wording`${DEFECT}[^,;]{1,60} introduced (?:in|by|with) ${CAUSE}`,
      unless: HYPOTHETICAL,
      label: 'bug from $&',
    },
  ],
};

const HOTFIXES: Family = {
  keywords: ['hotfix', 'hot fix'],
  rules: [
    {
      only: 'subject',
      pattern: wording`\bhot[ -]?fix(?:e[sd])?\b${NOT_A_FEATURE}`,
      unless: NEW_FEATURE,
      label: 'hotfix',
    },
    {
      only: 'subject',
      pattern: /^hot[ -]?fix (?!branch|workflow|process|support|template)|\badd(?:ed)? (?:an? )?hot[ -]?fix for\b/i,
      label: 'hotfix',
    },
    { only: 'body', pattern: wording`^(?:this is an? )?hot[ -]?fix(?::| for\b|\W*$)`, label: 'hotfix' },
  ],
};

const OUTAGES: Family = {
  keywords: ['outage', 'mortem', 'incident'],
  rules: [
    { only: 'subject', pattern: /^(?:\[incident\]|incident: (?:fix|mitigat|resolv))/i, label: 'incident' },
    {
      only: 'subject',
      pattern: wording`\b(?<name>outage|post-?mortem(?! debug)|(?:prod|production) incident)\b${NOT_A_FEATURE}`,
      unless: NEW_FEATURE,
      label: '$&',
    },
    {
      only: 'body',
      pattern: wording`(?:^|(?:${FIXES}|\b(?:caused|cause of|during|after|led to|see|from)) (?:the|an?|\w+'s)
      (?: \S+){0,2} )(?<name>outage|post-?mortem|(?:prod|production) incident)\b${NOT_A_FEATURE}`,
      unless: HYPOTHETICAL,
      label: '$&',
    },
  ],
};

const REGRESSIONS: Family = {
  keywords: ['regress'],
  rules: [
    {
      only: 'subject',
      pattern: wording`(?:${FIXES}|\bdue to).*${REGRESSION}|${REGRESSION}(?<!s)(?::| fix| (?:in|from|since) |[)\]])`,
      unless:
        /\b(?:tests? (?:for|of)|demonstrate|avoid\w*|prevent\w*|work\w* ?around)\b|(?:\b(?:and|with|add\w*(?: an?)?)|[,+]) regression\b/i,
      label: 'regression',
    },
    {
      only: 'body',
      pattern: wording`(?:${FIXES} (?:\S+ ){0,3}|
      (?:\b(?:this|it|that|which|but) (?:is|was)|\b(?:introduc(?:ed|ing)|caus(?:ed|ing)|due to|because of|led to)) an? (?:\S+ ){0,2})${REGRESSION}|
      ^[^\w#]{0,4}(?:(?:a|the|this) )?regression(?: bug)?(?: was)?
      (?::(?!\W*(?:no|none|n/a)\b|.*(?:test|\bspec|\bpass|\bassert|\bcover))| (?:introduced|caused|added|shipped|from|since)\b|\W*$)`,
      unless: HYPOTHETICAL,
      label: 'regression',
    },
    {
      pattern: wording`\bregressed (?:in|since|with|after|by|when)\b|\b(?:change|commit|this|which) regresse[sd] \w|
      (?<!(?:any|tests? for(?: an?| the)?) )${REGRESSION} (?:(?:was )?(?:introduced|caused?)\b|(?:in|from|since) (?:version )?v?\d+\.\d)`,
      unless: HYPOTHETICAL,
      label: 'regression',
    },
    {
      only: 'body',
      inFix: true,
      pattern: wording`(?:\b(?:the|this|that) (?:#\d+ )?|\(an? )${REGRESSION}`,
      unless: /n't\b|\b(?:not|no|would|could|might|if|future|avoid\w*|prevent\w*|work\w* ?around|upstream)\b/i,
      label: 'regression',
    },
  ],
};

/** The first rule that matches gives the label, so the most telling come first. */
export const FAMILIES = [TICKETS, ADVISORIES, CAUSES, HOTFIXES, OUTAGES, SECURITY_FIXES, REGRESSIONS];
