import type { Waiver } from './findings.js';

/** What people have set aside. */
export interface Exceptions {
  isSilenced(a: string, b: string): boolean;
  waiverOf(path: string): string | undefined;
}

/** `normal` gives git's spelling of a path that a person wrote. */
export function exceptionsOf(
  silence: readonly (readonly string[])[],
  waivers: readonly Waiver[],
  normal: (path: string) => string | undefined,
): Exceptions {
  const pairs = silence.map((pair) => pair.map(normal));
  const reasons = new Map(waivers.map(({ path, reason }) => [normal(path), reason]));
  return {
    isSilenced: (a, b) => pairs.some((pair) => pair.includes(a) && pair.includes(b)),
    waiverOf: (path) => reasons.get(path),
  };
}
