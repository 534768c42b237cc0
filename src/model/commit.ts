export interface Signature {
  name: string;
  email: string;
  /** Seconds since 1970, or null when the commit's date is malformed. */
  time: number | null;
}

export interface Change {
  status: 'added' | 'modified' | 'deleted' | 'renamed';
  /** From the repository root. For a rename, the new name. */
  path: string;
  /** The former name of a renamed file. */
  from?: string;
  /** Ids of the file's content before and after; null on the side where it is absent. */
  before: string | null;
  after: string | null;
}

export interface Commit {
  oid: string;
  parents: string[];
  author: Signature;
  committer: Signature;
  /** Past 64 KiB, the middle is cut. */
  message: string;
  /** Against the only parent. A merge has none: its changes belong to the commits that it brings in. */
  changes: Change[];
}

export function changeOf(path: string, before: string | null, after: string | null): Change {
  return { status: before === null ? 'added' : after === null ? 'deleted' : 'modified', path, before, after };
}
