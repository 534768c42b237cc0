// The artifact is committed, so logins, addresses, links and people's folders are taken out of the text that it quotes.
import { plainText } from '../model/text.js';

const MAX_QUOTED = 100;

const PRIVATE: [RegExp, string][] = [
  // A revert quotes the subject that a forge wrote, where a fork's owner, a reviewer or a branch's name is a login.
  [/\b(Merge pull request (?:#?\d+|'.*' \(#\d+\)))(?: in [^\s"]+)?(?: from [^\s"]+(?: (?:in)?to [^\s"]+)?)?/gi, '$1'],
  [/\b((?:Auto|Rollup) merge of #\d+) - [^"]*/gi, '$1'],
  [/\b(Merged in) [^\s"]+(?= \(pull request|"|$)/g, '$1 [branch]'],
  [/\b(Merge in) \S+ from \S+ to [^\s"]+/g, '$1 [branch]'],
  [/\b(Merge (?:(?:remote-tracking |remote )?branch(?:es)?|tags?)) '[^"]*/gi, '$1 [branch]'],
  [/\b(Merge) [\w.-]+[/:][^\s"]+ into [^\s"]+/g, '$1 [branch]'],
  // Without a scheme, github.com/… is how Go names a module.
  [/\b(?:[a-z][a-z0-9+.-]{0,20}:\/\/|git@|github\.com:)\S+/gi, '[link]'],
  [/\bgithub\.com\/[\w.-]+\/[\w.-]+\/(?:issues|pull|commit|blob|tree|compare)\/\S+/gi, '[link]'],
  [/(?<![\w./-])[\w.-]+(?:\/[\w.-]+)+(?=[#!]\d+\b)/g, '[project]'],
  [/(?:\bby [^<>]{1,60})?<?[\w.%+-]{1,64}@[a-z][\w-]*(?:\.[\w-]+)*\.[a-z]{2,}>?/gi, '[address]'],
  // Elsewhere, @name is as likely to be a package's scope, a decorator or a rule of CSS.
  [/(\b(?:by|cc|thanks(?: to)?|thx|via|per):? )@[\w-]+(?![\w/-])(?:(?:,| and|) @[\w-]+)*/gi, '$1[login]'],
  [/(?<![\w.])(?:\/(?:home|Users|root)\/|[A-Z]:\\)\S+/g, '[path]'],
];

export function quotable(text: string): string {
  const scrubbed = PRIVATE.reduce(
    (rest, [pattern, mark]) => rest.replace(pattern, mark),
    text.slice(0, 10 * MAX_QUOTED),
  );
  return plainText(scrubbed.trim(), MAX_QUOTED);
}
