// What a file is for, judged by its name alone.

export type Role = 'production' | 'test' | 'docs' | 'changelog' | 'lockfile' | 'manifest' | 'config' | 'generated';

/** The role of the first rule that matches. */
type Rules = [Role, RegExp][];

/** Alternatives are separated by white space. Each must match a whole name, in any letter case. */
function anyOf(template: TemplateStringsArray, ...parts: string[]): RegExp {
  const alternatives = String.raw(template, ...parts).split(/\s+/);
  return new RegExp(`^(?:${alternatives.join('|')})$`, 'i');
}

/** Matched against each folder of the path, from the root down. */
const FOLDERS: Rules = [
  ['changelog', anyOf`\.changesets? (?:changelog|changes|news)\.d newsfragments`],
  [
    'test',
    anyOf`(?:.+[-_.])?tests? tests?[-_](?:data|utils?|helpers?|suites?|cases?|files|fixtures|support|build|integration)
      test(?:data|suites?|cases?|utils?|scripts|fixtures) (?:unit|integration|android|functional|common|jvm|ui)tests?
      __(?:tests?\w*|mocks?|snapshots?|fixtures?)__ fixtures? mocks e2e cypress playgrounds?`,
  ],
  ['docs', anyOf`examples`],
  ['generated', anyOf`node_modules third[-_]?party __generated__ generated __pycache__ \.yarn`],
  [
    'config',
    anyOf`\.(?:github|gitlab|gitea|forgejo|circleci|buildkite|azure-pipelines|ci|devcontainer)
      \.(?:vscode|idea|husky|githooks)
      \.(?:agents|claude|codex|cursor|cargo|mvn|config|storybook)`,
  ],
];

/** Inside a source folder these are as likely to be parts of the product: `src/changelog/`, `app/vendor/`. */
const OUTER_FOLDERS: Rules = [
  ['changelog', anyOf`changelogs? rel(?:ease)?[-_]?notes`],
  ['test', anyOf`spec bench(?:es|marks?)? (?:oss-)?fuzz(?:ers?|ing)?`],
  ['docs', anyOf`docs? documentation javadoc man manpages example samples? demos? tutorials?`],
  ['generated', anyOf`vendor`],
];
const SOURCE_FOLDER = anyOf`src lib app pkg internal`;

/** Folders whose names are telling only at the root. */
const ROOT_FOLDERS: Rules = [
  ['changelog', anyOf`news changes`],
  ['test', anyOf`t xt specs testing`],
  ['docs', anyOf`licenses`],
  ['generated', anyOf`dist`],
  ['config', anyOf`ci`],
];

/** What may follow the name of release notes: a version, then a text format. */
const NOTES = String.raw`(?:[-_.]v?\d[\d.x]*)?(?:\.(?:mdx?|markdown|rst|txt|adoc|rdoc))?`;

const NAMES: Rules = [
  [
    'lockfile',
    anyOf`.+\.lock(?:b|file|ed)? .+[.-]lock\.(?:json|ya?ml|hcl|toml) npm-shrinkwrap\.json shrinkwrap\.yaml
      go\.(?:work\.)?sum (?:package|cartfile)\.resolved cabal\.project\.freeze pylock\.(?:.+\.)?toml`,
  ],
  [
    'changelog',
    anyOf`(?:change[-_]?log|changes|history|news|releases|whatsnew)${NOTES} rel(?:ease)?[-_]?notes${NOTES}
      \d+-releasenotes _{0,2}version_{0,2}(?:\.(?:txt|json|py|rb|go|h|[jt]s|php|properties|mk))? version_current\.go
      (?:.+-)?version-gen __about__\.py \.release-please-manifest\.json`,
  ],
  [
    'manifest',
    anyOf`(?:package|composer|bower|deno|jsr|lerna|vcpkg|component)\.jsonc? pnpm-workspace\.yaml
      (?:cargo|pyproject|pixi|project)\.toml setup\.(?:py|cfg) pipfile
      (?:.+[-_])?(?:requirements|constraints)(?:[-_.].+)?\.(?:txt|in)
      manifest\.in go\.(?:mod|work) gemfile podfile cartfile
      .+\.(?:gemspec|podspec|nuspec|cabal|csproj|fsproj|vbproj|opam|rockspec) pom\.xml
      (?:build|settings)\.gradle(?:\.kts)? gradle\.properties libs\.versions\.toml build\.sbt project\.clj deps\.edn
      directory\.(?:packages|build)\.props .+\.slnx? packages\.config package\.swift (?:pubspec|chart|stack)\.yaml mix\.exs
      conanfile\.(?:txt|py)`,
  ],
  [
    'generated',
    anyOf`.+[.-]min\.(?:m?js|css) .+\.(?:[cm]?js|css|d\.ts)\.map .+\.bundle\.js
      .+\.pb(?:\.\w+)?\.(?:go|cc|h|c|swift|dart|rb)
      .+_pb2(?:_grpc)?\.pyi? .+_pb\.(?:js|ts|d\.ts|rb) .+[._](?:generated|gen|autogen)\.\w+ zz_generated.+
      .+\.(?:g|freezed)\.dart .+\.(?:designer|g)\.cs`,
  ],
  [
    'test',
    anyOf`.+[._-]tests?(?:-d)?\.\w+ .+[._]spec\.(?:[cm]?[jt]sx?|rb|lua|cr) .+_unittest\.\w+
      test_.+\.(?:py|rb|c|cc|cpp|sh|lua) conftest\.py tests?\.(?:py|rs|[cm]?[jt]s) .+\.(?:snap|t|bats|feature|golden)
      .+\.(?:e2e|cy|bench|stories)\.[cm]?[jt]sx?`,
  ],
  ['test', /^\w+(?:Tests?|[a-z]IT)\.(?:java|kt|scala|groovy|cs|swift|php|m)$|^\w+(?:Spec|Suite)\.(?:scala|groovy)$/],
  [
    'docs',
    anyOf`.+\.(?:mdx?|markdown|rst|adoc|asciidoc|rdoc|pod|texi|org|pot?|[1-9]) readme(?:\.\w+)?
      (?:licen[cs]e|copying)(?:[-.](?:mit|bsd|apache|l?gpl|lesser)[\d.v-]*)?(?:\.txt)?
      (?:copyright|notice|authors|contributors|contributing|maintainers|thanks|credits)(?:\.txt)?
      (?:todo|install|faq|bugs)(?:\.txt)?`,
  ],
  [
    'config',
    anyOf`\..+ codeowners jenkinsfile (?:azure-pipelines|appveyor|bitbucket-pipelines|codecov|mkdocs|lefthook)\.ya?ml
      (?:eslint|prettier|stylelint|commitlint|jest|vitest|playwright|cypress|knip|lint-staged)\.(?:.+\.)?config\..+
      karma\.conf\.js [jt]sconfig(?:\..+)?\.json (?:biome|renovate|knip)\.json[c5]? (?:tox|pytest|mypy)\.ini noxfile\.py
      (?:ruff|rustfmt|clippy|deny|netlify|rust-toolchain|reuse)\.toml`,
  ],
];

/** Below these, folders spell a package name such as com/example/demo, and say nothing of a file's role. */
const PACKAGE_ROOT = /(?:^|\/)src\/main\//;

function firstRole(rules: Rules, name: string): Role | undefined {
  return rules.find(([, pattern]) => pattern.test(name))?.[0];
}

function folderRole(folder: string): Role | undefined {
  const packageRoot = folder.search(PACKAGE_ROOT);
  const names = (packageRoot < 0 ? folder : folder.slice(0, packageRoot)).split('/');
  let role = firstRole(ROOT_FOLDERS, names[0]);
  let isInSource = false;
  for (const name of names) {
    const own = firstRole(FOLDERS, name) ?? (isInSource ? undefined : firstRole(OUTER_FOLDERS, name));
    if (role === undefined || (role === 'docs' && own === 'changelog')) role = own;
    isInSource ||= SOURCE_FOLDER.test(name);
  }
  return role;
}

/** A function that judges paths, and remembers their folders. */
export function roleFinder(): (path: string) => Role {
  const folders = new Map<string, Role | undefined>();
  return (path) => {
    const cut = path.lastIndexOf('/') + 1;
    const byName = /(?:^|\/)requirements\/[^/]+\.(?:txt|in)$/.test(path)
      ? 'manifest'
      : firstRole(NAMES, path.slice(cut));
    // Tools keep these in step wherever they lie; for any other file, the folder says more than the name.
    if (byName === 'lockfile' || byName === 'changelog' || byName === 'manifest') return byName;
    const folder = path.slice(0, cut);
    if (!folders.has(folder)) folders.set(folder, folderRole(folder));
    return folders.get(folder) ?? byName ?? 'production';
  };
}

export function roleOf(path: string): Role {
  return roleFinder()(path);
}

/** False for most files that are no test, at the cost of compiling only the patterns of tests. */
export function mayBeTest(path: string): boolean {
  const folders = path.split('/');
  const name = folders.pop() as string;
  const matches = (rules: Rules, names: readonly string[]): boolean =>
    rules.some(([role, pattern]) => role === 'test' && names.some((one) => pattern.test(one)));
  return matches(NAMES, [name]) || matches([...FOLDERS, ...OUTER_FOLDERS, ...ROOT_FOLDERS], folders);
}
