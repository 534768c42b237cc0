// The shape of an incident rule, and the words that rules of several kinds share.
import { anyOf, wording } from './references.js';

export interface Rule {
  /** Where it applies; by default the subject and each sentence of the body. */
  only?: 'subject' | 'body';
  /** The wording is too common to count unless the subject is a fix. */
  inFix?: true;
  pattern: RegExp;
  /** Cancels a match when found in or before it. */
  unless?: RegExp;
  /** `$&` stands for the pattern's `name` group, or for the commit or pull request in its `cause` group. */
  label: string;
}

/** Rules of one kind. They are tried only on a message that holds one of the keywords. */
export interface Family {
  keywords: string[];
  rules: Rule[];
}

/** Words after which "outage", "hotfix", "regression" or "SEV1" names a part of the product or of its tests. */
const FEATURE_NOUNS = [
  'test|spec\\b|suite|case|check|build\\b|script|coverage|guard|gate|harness|fixture|eval|baseline|assertion|proof|lock|pin',
  'model|analysis|line\\b|loss|coefficient|task|head\\b|tree\\b|metric|risk|threshold',
  'page|banner|template|list|view|form\\b|report|dashboard|notice|notification|label|badge|colou?r|icon|filter|button',
  'branch|releases|workflow|process|support|detect|prevention',
];

export const FIXES = String.raw`(?<!\w-)\b(?:fix(?:e[sd]|ing)?|address(?:e[sd]|ing)?|resolv(?:e[sd]?|ing)|correct(?:s|ed)?)\b`;
export const NOT_A_FEATURE = `(?![ -](?:${anyOf(FEATURE_NOUNS).source}))`;
export const HYPOTHETICAL = wording`n't\b|\b(?:not|no|would|could|might|may|will|if|future|potential|possibl[ey]|unlike|
  (?:avoid|prevent|catch|detect)\w*|work\w* ?around|upstream)\b`;
/** "Add an outage banner" is a feature, but "Add a timeout after the outage" and "Add retries (INC-1)" answer one. */
export const NEW_FEATURE = wording`^(?!.*(?:\b(?:after|due to|to fix|fixes)\b|[([](?:INC|SEV)))
  (?:feat(?:ure)?\b|new:|(?:[^:]{1,40}: )?(?:add|implement|create|support|introduce|document)(?:s|ed)?\b)`;
