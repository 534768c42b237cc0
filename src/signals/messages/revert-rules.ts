// The words that say a commit undoes another. To teach the miner one more, add a line to a table.
import { anyOf, wording } from './references.js';

/** Every message that the rules can match holds one of these, or one of `FOREIGN_REVERT_KEYWORDS`. */
export const REVERT_KEYWORDS = [
  ...['revert', 'backout', 'back out', 'backs out', 'backed out', 'backing out', 'undo ', 'undoes', 'undid', 'undoing'],
  ...['rollback', 'roll back', 'rolls back', 'rolled back', 'rolling back'],
  ...['roll forward', 'rolling forward', 'rollforward', 'reland', 're land', 'reappl', 're appl', 'rückgängig'],
];
export const FOREIGN_REVERT_KEYWORDS =
  /回[滚滾退]|撤[销銷回]|[还還]原|戻|リバート|ロールバック|取り消|되돌|롤백|원복|откат/i;

export const VERBS = ['revert(s|ed|ing)?', 'back(ed|ing|s)? ?out', 'revert(e|er|endo|ido|ir|iendo)'];
/** These are also things that programs do, so they need more to go on. */
export const WEAK_VERBS = ['roll(s|ed|ing)?[ -]?back(ed)?', 'undo(es|ing)?', 'undid'];
export const RESTORING_VERBS = [
  're-?appl(y|ied|ying)',
  're-?land(ed|s|ing)?',
  'roll(ing)?[ -]?forward',
  'un-?revert(ed)?',
];
export const ADVERBS = [
  'partial(ly)?|partly|mostly|largely|fully|completely',
  'temp(orar(y|ily))?|manually|automated',
  'effectively|essentially|basically|also|just|simply',
];

/** After the verb, these show that what is undone is work on the project. */
export const PAST_WORK = anyOf([
  '\\b(accidental|unintended|unintentional|unnecessary|unneeded|unrelated|unwanted|mistaken)(ly)?\\b',
  '\\b(refactor(ing)?|renam(es?|ing)|upgrades?|bump|workaround|optimi[sz]ation|experiment|removal|deprecation)\\b',
  '\\b(code|changes?|commit|fix|patch|logic) (to|that|which|for|of|from|made|in)\\b',
  '\\b(last|latest|previous|recent|earlier|my) (\\S+ )?"?(change|commit|patch|fix)',
  '\\bto v\\d+\\b|^to (\\S+ ){0,3}(v?\\d+\\.[\\dx]|older)|\\b(old|previous|original|earlier) behaviou?r|\\bfor now\\b',
]);

/** After the verb, these show that the subject describes the product: "revert the form when saving fails". */
export const CONDITION = anyOf([
  '\\b(when(ever)?|if|unless|in case)\\b',
  '\\b(on|upon|after) (an? )?(\\S+ ){0,2}(error|fail|cancel|abort|exit|close|timeout|exception|reject|escape)',
]);
/** Right after the verb, these show that it is a noun, or a part of the product. */
export const PRODUCT_NOUN = wording`^(?:${
  anyOf([
    'buttons?|dialog|menu|icon|shortcuts?|reasons?|commits in',
    'on|with|and|or|is|was|should|does(n.t)?|not|now|fails|works',
  ]).source
})(?![\w-])`;
/** What programs roll back or undo. */
export const RUNTIME_OBJECT = anyOf([
  '^(command|action|option|support|feature|message|handling|logic|bug|issue|error)\\b',
  '\\b(instead of|automatically|correctly|properly)\\b',
  '\\b(transactions?|tx|txn|savepoints?|redo|lock(file)?s?|optimistic|partial(ly)?|failed|pending|in-memory)\\b',
  '\\b(stack|history|state|snapshots?|sessions?|manager|before|after|during|for|tests?)\\b',
]);

/** A whole subject, in a language that does not put the verb first or does not put spaces around it. */
export interface ForeignRule {
  pattern: RegExp;
  unless?: RegExp;
}

const CHINESE_START = String.raw`(?:^|[:\]】)] ?|^\w+ )(?:暂时|暫時|临时|臨時|先|部分)?`;
const CHINESE_WORK =
  '(?:修改|改动|改動|更改|变更|變更|提交|代码|代碼|合并|合併|重构|升级|误|之前|上次|上一|#\\d|commit)';
const CHINESE_PRODUCT =
  /功能$|按[钮鈕]|事[务務]|失[败敗]|支持|支援|新增|添加|增加|实现|自[动動]|重做|(?:[滚滾退销銷回原])(?:功能|时|時|后|後|逻辑|机制|策略|操作|接口|脚本|消息|异常|问题)/;
const JAPANESE_END = '(?:す|しました|した|し|する|しておく)?(?:[。. (]|$)';

export const FOREIGN_RULES: ForeignRule[] = [
  { pattern: wording`${CHINESE_START}(?:回[滚滾]|回退(?![到至]))`, unless: CHINESE_PRODUCT },
  {
    pattern: wording`${CHINESE_START}(?:撤[销銷回]|[还還]原|回退).*(?:${CHINESE_WORK}|版本|\d\.\d)`,
    unless: CHINESE_PRODUCT,
  },
  {
    pattern: wording`(?:${CHINESE_WORK}|版本)(?:回[滚滾退]|[还還]原|撤[销銷回])(?:$|[ ,。到至])`,
    unless: CHINESE_PRODUCT,
  },
  { pattern: wording`[,;并並] ?(?:回[滚滾退]|撤[销銷]).*${CHINESE_WORK}`, unless: CHINESE_PRODUCT },
  {
    pattern: wording`(?:(?:[をにもは]|差し|切り|巻き|一旦|一部)戻|を ?(?:リバート|ロールバック|revert ?)|
      (?:変更|修正|コミット|対応)[をの](?:取り消|リバート|ロールバック))${JAPANESE_END}`,
    unless: /場合|[時際]に|たら|とき|ように|機能を追加|ボタンで/,
  },
  { pattern: /(?:되돌(?:림|리기|리다)|롤백|원복)(?:$| ?\()/, unless: /기능|실패|트랜잭션| 시 / },
  { pattern: /(?:^|: )откат(?:ил[аи]?|ить)? /i, unless: / при |транзакц/i },
  { pattern: /rückgängig(?: gemacht)?\.?$/i },
];
