// Incidents in Chinese, Japanese, Korean and Russian.
import type { Rule } from './incident-terms.js';
import { REFERENCE, wording } from './references.js';

/** Every message that the rules below can match holds one of these. */
export const FOREIGN_INCIDENT_KEYWORDS =
  /デグレ|リグレッション|先祖返り|障害|緊急|脆弱性|インジェクション|回[归歸]|迴歸|引入|导致|[线線]上|事故|紧急|热修|漏洞|注入|穿越|越权|핫픽스|회귀|취약점|регресси|уязвимост/i;

const FOREIGN_FEATURE = /^feat|新增|添加|支持|防止|避免|追加/i;

export const FOREIGN_INCIDENT_RULES: Rule[] = [
  {
    pattern:
      /(?:デグレ(?:ード|ーション)?|リグレッション|先祖返り)(?!ード|ーション|.{0,3}(?:テスト|試験|防止|確認|チェック|検知|な[いし]|しな|を防|が?起きな))/,
    label: 'regression',
  },
  {
    only: 'subject',
    pattern:
      /(?:修[复復正]|解决|解決|fix).*(?<!线性|逻辑|線性|邏輯)(?:回[归歸]|迴歸)(?!测|測|用例|模型|分析|覆盖|验证)|回[归歸](?:问题|問題|缺陷| ?bug)/i,
    unless: /[补加].{0,4}回[归歸]/,
    label: 'regression',
  },
  {
    pattern: wording`(?:修[复復正]|解决|fix).{0,40}?(?<cause>${REFERENCE})\)? ?(?:中|所)?(?:引入|导致)`,
    label: 'bug from $&',
  },
  {
    only: 'subject',
    pattern: /紧急修复|緊急修[復正]|緊急対応|热修复?(?!.{0,2}(?:功能|框架))|핫픽스/,
    unless: FOREIGN_FEATURE,
    label: 'hotfix',
  },
  {
    only: 'subject',
    pattern: /(?:[线線]上|生产)(?:故障|事故)|本番障害|障害対応/,
    unless: FOREIGN_FEATURE,
    label: 'outage',
  },
  {
    only: 'subject',
    pattern:
      /(?:修[复復正补]|解决|防止|fix).*(?:漏洞(?!扫描|库)|(?:sql|命令) ?注入|(?:路径|目录)穿越|越权)|漏洞修[复復]|(?:脆弱性|インジェクション).{0,8}(?:修正|対応|対策)|취약점.{0,8}(?:수정|해결)|(?:исправ|устран).*уязвимост/i,
    label: 'security fix',
  },
  { only: 'subject', pattern: /회귀.{0,8}(?<!테스트 )수정|исправ.*регресси(?!онн)/i, label: 'regression' },
];
