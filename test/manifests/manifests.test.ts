import { expect, test } from 'vitest';
import { describeProject, isManifest } from '../../src/manifests/index.js';

function describe(files) {
  const texts = Object.entries(files).map(([path, it]) => [path, typeof it === 'string' ? it : JSON.stringify(it)]);
  const project = describeProject(new Map(texts));
  expect(describeProject(new Map(texts.toReversed()))).toEqual(project);
  return {
    ...project,
    versions: Object.fromEntries(project.frameworks.map(({ name, version }) => [name, version])),
    packages: project.topology.packages.map(({ path, name }) => `${path} ${name}`),
  };
}

test('manifests of fixtures, examples, templates and vendored code do not count', () => {
  const own = ['package.json', 'web/Gemfile', 'packages/template/package.json', 'requirements/base.txt', 'a.gemspec'];
  const others = [
    'test/a',
    'packages/a/__tests__',
    'examples/b',
    'packages/new/template-vue',
    'node_modules/a',
    'docs',
  ];
  const paths = [...own, ...others.map((folder) => `${folder}/package.json`), 'my-package.json', 'package.json.bak'];
  expect(paths.filter(isManifest)).toEqual(own);
});

test('npm workspaces, with confidence by the share of packages', () => {
  const project = describe({
    'package.json': {
      private: true,
      workspaces: ['./packages/*/', '!packages/old'],
      devDependencies: { vitest: '^4' },
    },
    'packages/api/package.json': { name: '@shop/api', dependencies: { express: '^5.1.0' } },
    'packages/web/package.json': { name: 'web', peerDependencies: { react: '>=18' }, devDependencies: { koa: '3' } },
    'packages/old/package.json': { name: 'old', dependencies: { vue: '2' } },
    'packages/web/esm/package.json': { type: 'module' },
    'examples/next/package.json': { name: 'example', dependencies: { next: '15' } },
  });
  expect(project.frameworks).toEqual([
    { name: 'express', version: '^5.1.0', confidence: 0.85 },
    { name: 'react', version: '>=18', confidence: 0.85 },
    { name: 'vitest', version: '^4', confidence: 1 },
  ]);
  expect(project.topology).toEqual({
    type: 'monorepo',
    packageCount: 2,
    packages: [
      { path: 'packages/api', name: '@shop/api', ecosystem: 'npm' },
      { path: 'packages/web', name: 'web', ecosystem: 'npm' },
    ],
  });
});

test.each([
  [
    'pnpm with catalogs and a published root',
    {
      'package.json': '\ufeff{"name": "shop",\r\n"main": "index.js"}',
      'pnpm-workspace.yaml': 'packages:\n  - apps/*\ncatalog:\n  vue: 3.10\ncatalogs:\n  next:\n    vite: ^8\n',
      'apps/a/package.json': { name: 'a', dependencies: { vue: 'catalog:', vite: 'catalog:next', lit: 'workspace:*' } },
    },
    { lit: undefined, vite: '^8', vue: '3.10' },
    ['. shop', 'apps/a a'],
  ],
  [
    'Python',
    {
      'pyproject.toml': `[project]\nname = "shop"\ndependencies = ["Django[argon2] >=5,<6 ; os_name == 'posix'"]
        [dependency-groups]\ndev = ["pytest==8.1", "flask", {include-group = "x"}]`,
      'api/pyproject.toml': '[tool.poetry]\nname = "api"\n[tool.poetry.dependencies]\nfastapi = {version = "^0.110"}',
      'jobs/requirements/base.txt': '# flask\r\n-r other.txt\r\ncelery==5.4 \\\r\n  --hash=sha256:00',
      'old/setup.py': 'setup(name="old", install_requires=["SQLAlchemy[asyncio]>=2", # "flask"\n])',
      'older/setup.cfg': '[metadata]\nname = older\n[options]\ninstall_requires =\n  click>=8\n',
      'pip/Pipfile': '[packages]\npandas = "*"',
    },
    {
      celery: '5.4',
      click: '>=8',
      django: '>=5,<6',
      fastapi: '^0.110',
      pandas: undefined,
      pytest: '8.1',
      sqlalchemy: '>=2',
    },
    ['. shop', 'api api', 'jobs undefined', 'old old', 'older older', 'pip undefined'],
  ],
  [
    'Go',
    {
      'go.work': 'use (\n\t./api // served\n\t./fence\n)\n',
      'api/go.mod': `module example.com/shop/api/v2\nrequire github.com/spf13/cobra v1.8.0\nrequire (
        github.com/labstack/echo/v4 v4.12.0\n gorm.io/gorm v1.0.0 // indirect\n)\nexclude github.com/gin-gonic/gin v1.0.0`,
      'fence/go.mod': '',
      'stray/go.mod': 'module stray',
    },
    { cobra: 'v1.8.0', echo: 'v4.12.0' },
    ['api api'],
  ],
  [
    'Cargo',
    {
      'Cargo.toml':
        '[workspace]\nmembers = ["crates/*"]\nexclude = ["crates/old"]\n[workspace.dependencies]\ntokio = "1.40"',
      'crates/a/Cargo.toml': `[package]\nname = "a"\n[dependencies]\ntokio.workspace = true
        web = {package = "axum", version = "0.8"}\nserde = {version = "1", optional = true}`,
      'crates/old/Cargo.toml': '[package]\nname = "old"',
    },
    { axum: '0.8', tokio: '1.40' },
    ['crates/a a'],
  ],
  [
    'Maven',
    {
      'pom.xml': `<?xml version="1.0"?><project xmlns="http://maven.apache.org/POM/4.0.0"><parent><relativePath />
        <groupId>org.springframework.boot</groupId><artifactId>parent</artifactId><version>3.4.0</version></parent>
        <artifactId>shop</artifactId><packaging>pom</packaging><properties><junit>5.11</junit></properties>
        <modules><module>api</module><!-- <module>old</module> --></modules></project>`,
      'api/pom.xml': `<project><artifactId>api</artifactId><dependencies><dependency><groupId>org.junit.jupiter</groupId>
        <artifactId>junit-jupiter</artifactId><version>\${junit}</version><scope>test</scope></dependency></dependencies></project>`,
      'old/pom.xml': '<project><artifactId>old</artifactId></project>',
    },
    { junit: '5.11', 'spring-boot': '3.4.0' },
    ['api api'],
  ],
  [
    'Gradle',
    {
      'settings.gradle.kts': 'rootProject.name = "shop"\ninclude(\n":app",\n":core:data")\n// include(":old")',
      'build.gradle.kts': 'plugins { id("org.springframework.boot") version "3.4.0" }',
      'gradle/libs.versions.toml':
        '[versions]\nk = "3.0"\n[libraries]\nktor = {module = "io.ktor:core", version.ref = "k"}',
      'app/build.gradle': "dependencies { implementation 'io.vertx:core:4.5'\n/*\napi 'io.grpc:a:1'\n*/ }",
      'core/data/build.gradle': "testImplementation group: 'junit', name: 'junit', version: '4.13'",
      'old/build.gradle': '',
    },
    { junit: '4.13', ktor: '3.0', 'spring-boot': '3.4.0', vertx: '4.5' },
    ['app undefined', 'core/data undefined'],
  ],
  [
    'Bundler',
    {
      Gemfile: `group :test do\n if ci\n gem 'rspec'\n end\n gem 'sinatra'\nend\ngem "rails", "~> 8.0", ">= 8.0.1"\n# gem 'roda'`,
      'kit/Gemfile': "gemspec\ngem 'hanami'",
      'kit/kit.gemspec': "s.add_dependency 'rack', '>= 3'\ns.add_development_dependency 'grape'",
    },
    { rack: '>= 3', rails: '~> 8.0, >= 8.0.1', rspec: undefined },
    ['. undefined', 'kit kit'],
  ],
])('%s', (_, files, versions, packages) => {
  const project = describe(files);
  expect([project.versions, project.packages, project.warnings]).toStrictEqual([versions, packages, []]);
});

test('a folder of tools is a package only when a workspace lists it', () => {
  const files = { 'go.mod': 'module shop', 'tools/go.mod': 'module tools' };
  expect(describe(files).packages).toEqual(['. shop']);
  expect(describe({ ...files, 'go.work': 'use .\nuse ./tools' }).packages).toEqual(['. shop', 'tools tools']);
});

test('no address or path passes for a version or a name', () => {
  const dependencies = {
    react: 'git+ssh://git@example.com/a#1',
    vue: 'file:/srv/vue',
    koa: '10.0.0.1:a/b',
    lit: 'a@b.c',
  };
  const project = describe({
    'package.json': { name: '/srv/shop', dependencies },
    'requirements.txt': 'flask @ https://example.com/flask.zip',
  });
  expect(Object.values(project.versions)).toEqual(Array(5).fill(undefined));
  expect(project.packages).toEqual(['. undefined', '. undefined']);
  expect(project.topology.type).toBe('single');
});

test('a broken manifest is a warning that does not quote it, and the rest still count', () => {
  const project = describe({
    'a/package.json': '{"name": https://example.com',
    'b/Cargo.toml': '[package',
    'c/pom.xml': '<project><a></project>',
    'd/pnpm-workspace.yaml': '['.repeat(40_000),
    'e/package.json': '[]',
    'f/Gemfile': ' '.repeat(1_000_001),
    'package.json': { name: 'shop', workspaces: ['', 7], dependencies: { react: 7 }, devDependencies: null },
  });
  expect(project.warnings).toHaveLength(6);
  expect(project.warnings[0]).toMatch(/^The manifest a\/package.json is broken/);
  expect(project.warnings[5]).toMatch(/^1 more manifest is broken/);
  expect(project.warnings.join()).not.toContain('example.com');
  expect(project.packages).toEqual(['. shop']);
});

test("a POM's own entities are never expanded, and its depth is limited", () => {
  const pom = (inside) => `<project><artifactId><![CDATA[shop]]></artifactId>${inside}</project>`;
  const nested = (depth) => pom('<a>'.repeat(depth) + '</a>'.repeat(depth));
  const declared = '<!DOCTYPE project [<!ENTITY own "expanded">]><project><artifactId>&own;</artifactId></project>';
  expect(describe({ 'pom.xml': declared })).toMatchObject({ packages: ['. undefined'], warnings: [] });
  for (const text of [`\n<?xml version="1.0"?>${pom('<name>S&oslash;ren</name>')}`, nested(98)]) {
    expect(describe({ 'pom.xml': text }).packages).toEqual(['. shop']);
  }
  for (const depth of [99, 100_000]) expect(describe({ 'pom.xml': nested(depth) }).warnings).toHaveLength(1);
});

test('a very long list of packages is cut, and says so', () => {
  const project = describe(Object.fromEntries(Array.from({ length: 1001 }, (_, n) => [`p${n}/go.mod`, 'module p'])));
  expect([project.topology.packageCount, project.packages.length]).toEqual([1001, 1000]);
  expect(project.warnings).toEqual(['The topology lists the first 1000 of 1,001 packages.']);
});

test('Composer and .NET beside a front end, with central versions and no test project', () => {
  const project = describe({
    'front/package.json': { name: 'front', dependencies: { vue: '^3.5.0' } },
    'shop/composer.json': {
      name: 'acme/shop',
      require: { 'Laravel/Framework': '^12.0' },
      'require-dev': { 'phpunit/phpunit': '^11', 'slim/slim': '^4' },
    },
    'Directory.Packages.props': `<Project><PropertyGroup><Ef>9.0.1</Ef></PropertyGroup><ItemGroup>
      <PackageVersion Include="Microsoft.EntityFrameworkCore" Version="$(Ef)" /></ItemGroup></Project>`,
    'api/Api.csproj': `\ufeff<Project Sdk="Microsoft.NET.Sdk.Web">\r
      <PropertyGroup><TargetFramework>net9.0</TargetFramework></PropertyGroup>
      <ItemGroup><PackageReference Include="Microsoft.EntityFrameworkCore" /></ItemGroup></Project>`,
    'jobs/Jobs.fsproj':
      '<Project><ItemGroup><PackageReference Include="dapper"><Version>2.1</Version></PackageReference></ItemGroup></Project>',
    'Api.UnitTests/Api.UnitTests.csproj': '<Project Sdk="Microsoft.NET.Sdk" />',
  });
  expect(project.packages).toEqual(['api Api', 'front front', 'jobs Jobs', 'shop acme/shop']);
  expect(project.versions).toEqual({
    aspnetcore: '9.0',
    dapper: '2.1',
    'entity-framework-core': '9.0.1',
    laravel: '^12.0',
    phpunit: '^11',
    vue: '^3.5.0',
  });
});

test("Yarn's catalogs give versions", () => {
  const { versions } = describe({
    '.yarnrc.yml': 'catalog:\n  react: ^19.0.0\ncatalogs:\n  old:\n    vue: ^2.7.0\n',
    'package.json': { name: 'shop', dependencies: { react: 'catalog:', vue: 'catalog:old' } },
  });
  expect(versions).toEqual({ react: '^19.0.0', vue: '^2.7.0' });
});

test.each(['packages: []', 'onlyBuiltDependencies: [esbuild]', 'packages: [plugins/*]'])(
  'a nested workspace root with %j and no members is a package',
  (yaml) => {
    const { packages } = describe({
      'ui/package.json': { private: true },
      'ui/pnpm-workspace.yaml': 'packages: [new]',
      'ui/new/package.json': { name: 'new' },
      'ui/old/package.json': { name: 'old' },
      'ui/old/pnpm-workspace.yaml': yaml,
    });
    expect(packages).toEqual(['ui/new new', 'ui/old old']);
  },
);

test.each(['testing/plugins', 'integration-test/app', 'src/Shop.Test'])('nothing under %s counts', (folder) => {
  expect(isManifest(`${folder}/requirements.txt`)).toBe(false);
});
