// Apart from open.ts, so that a pre-edit hook does not load the validators.
import { requireValid } from '../workspace/validate.js';
import { type Gate, type Known, openGate } from './open.js';

export async function openValidGate(cwd: string, known: Known = {}): Promise<Gate> {
  const gate = await openGate(cwd, known);
  requireValid(gate.workspace, gate.file);
  return gate;
}
