// The lockfiles of Cargo.toml and pyproject.toml.
import { parse } from 'smol-toml';
import { hasNewHash, type Lockfile, nameIn, type Requirements, type Texts, tableAt, unlocked } from './lockfile.js';

type Package = { name: string; version?: string; source?: unknown; dependencies?: string[]; metadata?: unknown };

const packagesIn = (lock: string): Package[] => (parse(lock).package ?? []) as Package[];

function crateRequirements(text: string): Requirements {
  const manifest = parse(text);
  const homes = [manifest, ...Object.values(tableAt(manifest, 'target'))];
  const tables = homes.flatMap((home) =>
    ['dependencies', 'dev-dependencies', 'build-dependencies'].map((name) => ['own', tableAt(home, name)] as const),
  );
  const requirements: Requirements = new Map();
  for (const [home, table] of [...tables, ['workspace', tableAt(manifest, 'workspace', 'dependencies')] as const]) {
    for (const [key, value] of Object.entries(table)) {
      const { package: name = key, version = typeof value === 'string' ? value : '*' } = tableAt(value);
      requirements.set(`${home} ${name}`, String(version));
    }
  }
  const { version } = { ...tableAt(manifest, 'workspace', 'package'), ...tableAt(manifest, 'package') };
  return typeof version === 'string' ? requirements.set('version', version) : requirements;
}

/** Cargo's plain, caret and exact requirements. Any other is taken to be met. */
function satisfies(version: string, requirement: string): boolean {
  const [, mark, numbers] = /^([=^]?) ?(\d+(?:\.\d+){0,2})$/.exec(requirement) ?? [];
  if (numbers === undefined) return true;
  const [has, least] = [version.split(/[.+-]/, 3).map(Number), numbers.split('.').map(Number)];
  const differing = least.findIndex((part, at) => part !== has[at]);
  const fixed =
    mark === '=' || least.every((part) => part === 0) ? least.length : least.findIndex((part) => part > 0) + 1;
  return differing < 0 || (differing >= fixed && has[differing] > least[differing]);
}

function cargo(texts: Texts): string[] {
  let all: Package[] | undefined;
  return unlocked(texts, crateRequirements, (key, wanted, old) => {
    all ??= packagesIn(texts.lock);
    const crate = tableAt(parse(texts.after), 'package').name;
    const own = all.find(({ name, source }) => name === crate && !source);
    if (key === 'version')
      return own
        ? own.version !== old
        : texts.member !== '' ||
            !all.some(({ source, version }) => !source && version === old) ||
            all.some(({ source, version }) => !source && version === wanted);
    const locked = all.filter(({ name }) => name === nameIn(key));
    const isMet = locked.some(({ version = '' }) => satisfies(version, wanted ?? '*'));
    if (key.startsWith('workspace')) return texts.member !== '' || locked.length === 0 || isMet;
    const isListed = own?.dependencies?.some((entry) => entry.split(' ')[0] === nameIn(key)) ?? false;
    return !own || (wanted === undefined ? !isListed : isListed && isMet);
  });
}

const normalName = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, '-');
const normalRange = (range: string): string =>
  range
    .replace(/[\s()]/g, '')
    .split(',')
    .map((part) => part.replace(/(?:\.0)+$/, ''))
    .sort()
    .join();

function pythonRequirements(text: string): Requirements {
  const manifest = parse(text);
  const project = tableAt(manifest, 'project');
  const lists = [
    project.dependencies,
    ...Object.values(tableAt(project, 'optional-dependencies')),
    ...Object.values(tableAt(manifest, 'dependency-groups')),
    tableAt(manifest, 'tool', 'uv')['dev-dependencies'],
  ];
  const ranges = new Map<string, Set<string>>();
  for (const entry of lists.flat()) {
    const [, name, range] =
      /^\s*([\w.-]+)\s*(?:\[[^\]]*\])?([^;@]*)/.exec(typeof entry === 'string' ? entry : '') ?? [];
    if (name) ranges.set(normalName(name), (ranges.get(normalName(name)) ?? new Set<string>()).add(normalRange(range)));
  }
  const requirements: Requirements = new Map(
    [...ranges].map(([name, all]) => [`needs ${name}`, [...all].sort().join(' ')]),
  );
  for (const key of ['version', 'requires-python']) if (project[key]) requirements.set(key, String(project[key]));
  return requirements;
}

function uv(texts: Texts): string[] {
  let lock: Record<string, unknown> | undefined;
  return unlocked(texts, pythonRequirements, (key, wanted, old) => {
    lock ??= parse(texts.lock);
    const all = (lock.package ?? []) as Package[];
    const own = all.find(({ name }) => name === normalName(String(tableAt(parse(texts.after), 'project').name)));
    if (!own) return true;
    if (key === 'version') return own.version !== old;
    if (key === 'requires-python')
      return texts.member !== '' || normalRange(String(lock[key])) !== normalRange(old ?? '');
    if (!own.metadata) return wanted === undefined || all.some(({ name }) => name === nameIn(key));
    const recorded = [
      tableAt(own.metadata)['requires-dist'] ?? [],
      Object.values(tableAt(own.metadata, 'requires-dev')),
    ]
      .flat(2)
      .map((entry) => tableAt(entry))
      .filter(({ name }) => name === nameIn(key));
    // One that comes from a path or a repository is recorded without its range.
    if (
      wanted !== undefined &&
      recorded.some((entry) =>
        ['editable', 'virtual', 'directory', 'path', 'git', 'url'].some((source) => source in entry),
      )
    )
      return true;
    const ranges = new Set(recorded.map(({ specifier = '' }) => normalRange(String(specifier))));
    return wanted === undefined ? ranges.size === 0 : ranges.size > 0 && [...ranges].sort().join(' ') === wanted;
  });
}

function poetryRequirements(text: string): Requirements {
  const poetry = tableAt(parse(text), 'tool', 'poetry');
  const tables = [
    poetry.dependencies,
    poetry['dev-dependencies'],
    ...Object.values(tableAt(poetry, 'group')).map((group) => tableAt(group).dependencies),
  ];
  const own = tables.flatMap((table) =>
    Object.entries(tableAt(table)).map(([name, wanted]) => [`poetry ${name}`, JSON.stringify(wanted)] as const),
  );
  return new Map([...pythonRequirements(text), ...own].filter(([key]) => key !== 'version'));
}

export const TOML_LOCKFILES: Lockfile[] = [
  { name: 'Cargo.lock', manifest: 'Cargo.toml', command: 'cargo update --workspace', disagreements: cargo },
  { name: 'uv.lock', manifest: 'pyproject.toml', command: 'uv lock', disagreements: uv },
  {
    name: 'poetry.lock',
    manifest: 'pyproject.toml',
    command: 'poetry lock',
    disagreements: (texts) => unlocked(texts, poetryRequirements, () => texts.member !== '' || hasNewHash(texts)),
  },
];
