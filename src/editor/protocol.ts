// What the language server says beyond the standard protocol. The VS Code extension bundles this file.

export const OPEN_COMMAND = 'workspace-miner.open';
export const WAIVE_COMMAND = 'workspace-miner.waive';
/** From the server after each check, with a `ChangeStatus`, to a client that sets `showsStatus`. */
export const STATUS_NOTIFICATION = 'workspace-miner/status';

export interface InitializationOptions {
  showsStatus?: boolean;
}

/** The argument of both commands: a file, and for opening it a line, counted from 1. */
export interface CommandTarget {
  uri: string;
  line?: number;
  reason?: string;
}

export interface FileStatus {
  uri: string;
  path: string;
  line?: number;
}

export interface ChangedFileStatus extends FileStatus {
  action: 'deny' | 'warn' | 'annotate' | 'none';
  message: string;
  omitted: (FileStatus & { why: string })[];
}

/** All of its text is plain. */
export interface ChangeStatus {
  root: string;
  /** `unadopted` is a repository with neither an artifact nor settings. */
  state: 'checked' | 'failed' | 'unadopted';
  /** Why nothing was checked, or what limited the check. */
  notes: string[];
  files: ChangedFileStatus[];
  /** The addresses of the repository's fragile files, changed or not. */
  fragile: string[];
}
