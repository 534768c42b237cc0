/** Codes are part of the public interface: add to the list, never rename. docs/failures.md explains each. */
export type ErrorCode =
  | 'BAD_ARGUMENT'
  | 'NOT_A_REPOSITORY'
  | 'UNTRUSTED_REPOSITORY'
  | 'UNKNOWN_REVISION'
  | 'SHALLOW_CLONE'
  | 'MISSING_OBJECT'
  | 'GIT_NEEDED'
  | 'GIT_FAILED'
  | 'BAD_SETTINGS'
  | 'BAD_INCIDENT_EXPORT'
  | 'ARTIFACT_MISSING'
  | 'ARTIFACT_INVALID'
  | 'NEWER_FORMAT'
  | 'BAD_FILE'
  | 'UNSAFE_PATH'
  | 'WRITE_FAILED'
  | 'CODEX_FAILED';

/** A failure that the user can act on. The message is the cause followed by the remedy. */
export class MinerError extends Error {
  override readonly name = 'MinerError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, cause: string, remedy: string, options?: ErrorOptions) {
    super(`${cause} ${remedy}`, options);
    this.code = code;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a Node system error, such as ENOENT. */
export function systemCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}
