import {
  EventEmitter,
  Range,
  ThemeColor,
  ThemeIcon,
  type TreeDataProvider,
  type TreeItem,
  TreeItemCollapsibleState,
  Uri,
  window,
} from 'vscode';
import type { ChangedFileStatus, ChangeStatus, FileStatus } from '../../src/editor/protocol.js';

export const VIEW = 'workspace-miner.change';

type Row = TreeItem & { children?: Row[] };

const LOOKS: Record<ChangedFileStatus['action'], { icon: ThemeIcon; word: string }> = {
  deny: { icon: new ThemeIcon('error', new ThemeColor('list.errorForeground')), word: 'denied' },
  warn: { icon: new ThemeIcon('warning', new ThemeColor('list.warningForeground')), word: 'warning' },
  annotate: { icon: new ThemeIcon('info'), word: 'note' },
  none: { icon: new ThemeIcon('circle-small'), word: 'no finding' },
};

function fileRow({ uri, path, line = 1 }: FileStatus, word: string, iconPath: ThemeIcon, tooltip: string): Row {
  const selection = new Range(line - 1, 0, line - 1, 0);
  const slash = path.lastIndexOf('/');
  return {
    label: path.slice(slash + 1),
    description: slash < 0 ? word : `${word} · ${path.slice(0, slash)}`,
    iconPath,
    tooltip,
    command: { title: 'Open', command: 'vscode.open', arguments: [Uri.parse(uri), { selection }] },
  };
}

function withChildren(row: Row, children: Row[]): Row {
  return children.length > 0 ? { ...row, children, collapsibleState: TreeItemCollapsibleState.Expanded } : row;
}

function rowsOf({ state, notes, files }: ChangeStatus): Row[] {
  const changed = files.map((file) =>
    withChildren(
      fileRow(file, LOOKS[file.action].word, LOOKS[file.action].icon, file.message),
      file.omitted.map((partner) => fileRow(partner, 'may be forgotten', new ThemeIcon('question'), partner.why)),
    ),
  );
  const said = notes.map((note): Row => ({ label: note, tooltip: note, iconPath: LOOKS.warn.icon }));
  return [
    ...said,
    ...(state === 'checked' && files.length === 0 ? [{ label: 'No file differs from HEAD.' }] : changed),
  ];
}

/** The changed files, gravest first, each above the files that it omits. */
export class ChangeTree implements TreeDataProvider<Row> {
  readonly #changed = new EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.#changed.event;
  readonly #registration = window.registerTreeDataProvider(VIEW, this);
  #rows: Row[] = [];

  show(statuses: readonly ChangeStatus[]): void {
    this.#rows =
      statuses.length === 1
        ? rowsOf(statuses[0])
        : statuses.map((status) =>
            withChildren({ label: Uri.parse(status.root).path.split('/').at(-1) }, rowsOf(status)),
          );
    this.#changed.fire(undefined);
  }

  getChildren(row?: Row): Row[] {
    return row ? (row.children ?? []) : this.#rows;
  }

  getTreeItem(row: Row): TreeItem {
    return row;
  }

  dispose(): void {
    this.#registration.dispose();
  }
}
