import { ruleCases } from './cases.js';

const inLanguage = (ending, definition, more, call) => [
  `a call in ${ending} of ${JSON.stringify(definition)}`,
  { [`a.${ending}`]: definition, [`b.${ending}`]: call },
  { [`a.${ending}`]: ['path', more] },
  `b.${ending}:2`,
];
const c = {
  'net.h': '#ifdef NET\nint net_open(const char *host, int port);\n#endif\n',
  'none.h': '#pragma once\n#define net_open(host, port) 0\n',
  'net.c': 'int net_open(const char *host,\n             int port)\n{\n}\n',
  'main.c': 'int main(void)\n{\n  return net_open("a", 80);\n}\n',
};
const store = 'export class Store {\n  readItem(key: string) {\n  }\n}\n';
const stores = { 'disk.ts': store, 'cloud.ts': store, 'memory.ts': store };
const placed = ['key: string', 'key: string, at: number'];
const ts = { 'a.ts': 'export function loadConfig(path: string) {\n}\n', 'b.ts': 'loadConfig(x);\n' };
const required = { 'a.ts': ['path: string', 'path: string, strict: boolean'] };

ruleCases('leftover-signature', {
  flags: [
    inLanguage('py', 'def load_config(path):\n    pass\n', 'path, strict', 'x = 1\nload_config("a,b")\n'),
    inLanguage(
      'py',
      'class A:\n    def load_config(self, path):\n        pass\n',
      'path, strict',
      '\na.load_config(f(1, 2))\n',
    ),
    inLanguage(
      'ts',
      'export function loadConfig(path: Map<A, B>) {\n}\n',
      'strict: boolean, path',
      '\nloadConfig(x);\n',
    ),
    inLanguage(
      'ts',
      'export const loadConfig = (\n  path: string,\n) => 1;\n',
      'more: X,\n  path',
      '\nloadConfig({ a, b });\n',
    ),
    inLanguage(
      'go',
      'func (s *Server) LoadConfig(path string) error {\n}\n',
      'n int, path',
      '\nerr := s.LoadConfig(p)\n',
    ),
    inLanguage(
      'rs',
      "pub fn load_config<'a>(&self, path: &'a str) {\n}\n",
      "n: &'a u8, path",
      '\nlet c = s.load_config(p);\n',
    ),
    inLanguage(
      'java',
      'class A {\n  public int loadConfig(String path) {\n  }\n}\n',
      'path, int n',
      '\nreturn a.loadConfig(p);\n',
    ),
    [
      'a prototype, a stub and a call of C',
      c,
      { 'net.c': ['int port', 'int port, int flags'] },
      'net.h:2',
      'none.h:2',
      'main.c:3',
    ],
    ['a prototype with another type', c, { 'net.c': ['int port', 'long port'] }, 'net.h:2'],
    ['a definition behind its prototype', c, { 'net.h': ['int port', 'long port'] }, 'net.c:1'],
    [
      'a plain name of C',
      {
        'a.h': 'void logf(int level, ...)\n  __attribute__((format(printf, 2, 3)));\n',
        'a.c': 'void logf(int level, ...)\n{\n}\n',
      },
      { 'a.c': ['int level', 'long level'] },
      'a.h:1',
    ],
    ['the definitions that a call no longer fits', c, { 'main.c': ['80', '80, 1'] }, 'net.c:1', 'net.h:2', 'none.h:2'],
    ['one implementation of three', stores, { 'disk.ts': placed, 'cloud.ts': placed }, 'memory.ts:2'],
  ],
  passes: [
    ['a parameter that is renamed', c, { 'net.c': ['int port', 'int number'] }],
    ['a parameter that is optional', ts, { 'a.ts': ['path: string', 'path: string, strict = false'] }],
    ['when every call follows', ts, { ...required, 'b.ts': ['x', 'x, true'] }],
    ['namesakes of one method that changes', stores, { 'disk.ts': placed }],
    ['a call that spreads its arguments', { ...ts, 'b.ts': 'loadConfig(...all);\n' }, required],
    ['a call in a comment or a string', { ...ts, 'b.ts': '// loadConfig(x)\nsay("loadConfig(x)");\n' }, required],
    [
      'a call in a pattern, which only a parser can tell',
      { ...ts, 'b.ts': 'const call = /loadConfig(x)/;\n' },
      required,
    ],
    ['when another function has the name', { ...ts, 'c.ts': 'export function loadConfig(a) {\n}\n' }, required],
    ['a call of another module', { ...ts, 'b.ts': 'dotenv.loadConfig(x);\n' }, required],
    [
      'a namesake from a library',
      { ...ts, 'b.ts': "import { loadConfig } from 'dotenv';\nloadConfig(x);\n" },
      required,
    ],
    ['a caller in another language', { ...ts, 'b.ts': '\n', 'b.py': 'loadConfig(x)\n' }, required],
    [
      'an object made with more arguments',
      { 'c.ts': 'f({\n  a: new BigThing(),\n});\n', 'd.ts': 'x = new BigThing();\n' },
      { 'd.ts': ['()', '(1)'] },
    ],
    [
      'an argument that JavaScript leaves out',
      { 'a.js': 'export function loadConfig(p) {\n}\n', 'b.js': 'loadConfig(x);\n' },
      { 'a.js': ['(p)', '(p, q)'] },
    ],
    ['a method that may be a library’s', { ...stores, 'b.ts': 'db.readItem(x);\n' }, { 'b.ts': ['x', 'x, y'] }],
    ['a macro that stands for two arguments', c, { 'main.c': ['"a", 80', 'ADDRESS(a)'] }],
    [
      'a receiver that is renamed',
      { 'a.py': 'class A:\n    def get_level(x):\n        pass\n\nget_level(a)\n' },
      { 'a.py': ['(x)', '(self)'] },
    ],
    [
      'a test that gets ahead of its source',
      { ...ts, 'a.test.ts': 'loadConfig(y);\n' },
      { 'a.test.ts': ['y', 'y, z'] },
    ],
  ],
});

const go = (name, body) => `package ${name}\n\n${body}\n`;
const PARSE = 'func parseField(f string) string {\n\treturn f\n}\n\n';

ruleCases('leftover-signature', {
  flags: [],
  passes: [
    [
      'a private function of another Go package',
      { 'api/api.go': go('api', `${PARSE}func a() {\n\tparseField(x)\n}`), 'run/run.go': go('run', PARSE) },
      { 'api/api.go': go('api', 'func a() {\n\tparseField := both\n\tparseField(x, true)\n}') },
    ],
  ],
});
