// The exception that travels with a commit: `Workspace-Waiver: <path> -- <reason>`.

import type { Waiver } from '../../gate/findings.js';
import { QUOTED_PATH, unquotePath } from '../../model/quoted-path.js';
import { plainText } from '../../model/text.js';

const KEY = 'Workspace-Waiver';
// Anywhere in a message, since a squash merge moves trailers into the body. Indented lines continue a trailer.
const TRAILER = new RegExp(String.raw`^${KEY}[ \t]*:(.*(?:\r?\n[ \t]+\S.*)*)`, 'gim');
// Editors turn two hyphens into a dash.
const PATH_AND_REASON = new RegExp(String.raw`^(${QUOTED_PATH}|.+?) (?:--|[–—]) (\S.*)$`);

const TRAILER_FORM = `${KEY}: <path> -- <reason>`;

/** A placeholder that was pasted unfilled, such as `<why>`, gives no reason. */
export function isReason(text: string): boolean {
  return /[\p{L}\p{N}]/u.test(text.replace(/^['"]?<[^<>]*>/, ''));
}

export function trailerFor({ path, reason }: Waiver): string {
  const name = /["\n\r\t]| (?:--|[–—]) |^ | $/.test(path) ? JSON.stringify(path) : path;
  return `${KEY}: ${name} -- ${reason.trim().replace(/\s+/g, ' ')}`;
}

/** The waivers in commit messages, and a warning for each trailer that lacks its path or its reason. */
export function waiversIn(messages: readonly string[]): { waivers: Waiver[]; warnings: string[] } {
  const waivers: Waiver[] = [];
  const warnings: string[] = [];
  for (const [line, value] of messages.flatMap((message) => [...message.matchAll(TRAILER)])) {
    const [, path, reason] = PATH_AND_REASON.exec(value.replace(/\r?\n[ \t]+/g, ' ').trim()) ?? [];
    if (path && reason && isReason(reason)) waivers.push({ path: unquotePath(path.trim()), reason });
    else
      warnings.push(
        `The trailer "${plainText(line, 200)}" does not count. Write it as "${TRAILER_FORM}", with a reason of your own.`,
      );
  }
  return { waivers, warnings };
}
