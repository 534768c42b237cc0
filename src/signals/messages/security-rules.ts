// The wordings that mark a commit as the fix of a security flaw.
import { type Family, FIXES, HYPOTHETICAL } from './incident-terms.js';
import { anyOf, wording } from './references.js';

/** Kinds of security flaw. A fix that names one is a security fix. */
const VULNERABILITIES = [
  'vulnerabilit(y|ies)|security (issue|flaw|bug|hole|problem)s?',
  'xss|cross[ -]site (scripting|request forgery)|(csrf|ssrf|xxe|rce|redos)(?![ -](token|check|protect|middle|cookie|guard|test|valid|filter|config|header|exempt|support|error))',
  '(sql|nosql|command|shell|code|header|crlf|html|script|template|ldap|xpath|log|argument) injections?',
  '(?<!(during|on|in|of|the) (\\S+ )?(?=dir))(path|dir(ectory)?) traversal|zip[ -]slip|prototype pollution|request smuggling|open redirects?|timing attacks?',
  '(remote|arbitrary) code execution|privilege escalation|denial[ -]of[ -]service|auth(entication|orization)? bypass',
];

const ADVISORY = String.raw`\b(?<name>CVE-\d{4}-\d{4,7}|GHSA(?:-[a-z\d]{4}){3}|(?:RUSTSEC|PYSEC|GO|OSV)-20\d\d-\d{2,6})\b`;
const VULNERABILITY = String.raw`\b(?:${anyOf(VULNERABILITIES).source})\b`;

export const ADVISORIES: Family = {
  keywords: ['cve-', 'ghsa-', 'rustsec-', 'pysec-', 'go-20', 'osv-', 'commit from fork'],
  rules: [
    { only: 'subject', pattern: wording`${ADVISORY}`, label: '$&' },
    // In a list, in brackets, after a key, or as a link of its own.
    {
      only: 'body',
      pattern: wording`^(?:\d\.)?\W{0,4}${ADVISORY}(?:(?:\W{1,4}(?:and )?[A-Z]+-\w{4}-[\w-]{2,9}){0,20}\W*$|[:\]]| [-(])`,
      label: '$&',
    },
    { only: 'body', pattern: wording`[([]${ADVISORY}[)\],]`, unless: HYPOTHETICAL, label: '$&' },
    {
      only: 'body',
      pattern: wording`^\W{0,3}(?:[\w -]{1,24}: |see (?:also )?)?(?:https?://\S{1,120}?|(?<=: |see ))${ADVISORY}`,
      label: '$&',
    },
    { only: 'subject', pattern: /^Merge commit from fork/, label: 'security fix' },
    {
      only: 'body',
      pattern: wording`(?:^(?:bug|refs?|fix for|mitigates|security\b[\w ]{0,20}|cve)|
      (?:${FIXES}|\bthis is|\bassigned|\bknown as)(?! for)(?: \S+){0,4}?):? \S{0,80}?${ADVISORY}`,
      label: '$&',
    },
  ],
};

export const SECURITY_FIXES: Family = {
  keywords: [
    ...[
      'security',
      'vulnerab',
      'redos',
      ' xss',
      '(xss',
      'xss ',
      'csrf',
      'ssrf',
      ' xxe',
      ' rce',
      'injection',
      'pollution',
    ],
    ...['path traversal', 'dir traversal', 'directory traversal', 'zip slip', 'smuggling', 'site scripting'],
    ...['request forgery', 'open redirect', 'code execution', 'escalation', 'of service', 'timing attack'],
    ...['an attacker', 'auth bypass', 'ation bypass'],
  ],
  rules: [
    {
      only: 'subject',
      pattern: wording`\bsecurity[ -](?:fix|patch)\b|^\[security\]|^(?:sec|security): fix|^fix\(security\)|
      (?:${FIXES}|\b(?:prevent|mitigat|patch|avoid|block|clos|stop|(?:guard|protect|harden|defend)\w* .{0,40}against)).*${VULNERABILITY}|
      ${VULNERABILITY} (?:fix|vulnerabilit)|^(?:sec|security): .*${VULNERABILITY}`,
      unless: /\b(?:tests? (?:for|of)|false positives?|dependenc|audit|report)/i,
      label: 'security fix',
    },
    {
      only: 'body',
      pattern: wording`^this is an? security (?:fix|issue|flaw|bug|hole|vulnerabilit)|
      (?:${FIXES}|\b(?:there (?:is|was)|caus(?:e[sd]|ing)|(?:was|were) vulnerable to)) (?:an?|the|two|several) (?:\S+ ){0,2}${VULNERABILITY}|
      \b(?:was|were) vulnerable to ${VULNERABILITY}|\b(?:finding|reporting) this vulnerability`,
      unless: HYPOTHETICAL,
      label: 'security fix',
    },
    {
      only: 'body',
      inFix: true,
      pattern: /\b(?:the|this) vulnerab(?:le|ility)\b|\ban attacker (?:can|could)\b/i,
      unless: /n't\b|\b(?:not|no|upstream)\b/i,
      label: 'security fix',
    },
  ],
};
