// Roles for a hook, which can seldom spare the milliseconds that their patterns take to compile.
import { remembered } from '../model/remembered.js';
import { mayBeTest, roleFinder } from '../signals/roles.js';

export const roleByName = remembered(roleFinder());

/** A test follows its source, and never the reverse. */
export function isTestOf(path: string, source: string): boolean {
  return mayBeTest(path) && roleByName(path) === 'test' && roleByName(source) === 'production';
}
