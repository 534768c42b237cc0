import { describe, expect, test } from 'vitest';
import { alarmsOn, check, checkedOut } from './project.js';

/** Each alarm as the place that it shows. `edits` gives, by file, a text and what replaces it. */
async function placesAfter(files, edits) {
  const edited = Object.entries(edits).map(([path, [old, next]]) => [path, files[path].replaceAll(old, next)]);
  return (await alarmsOn(files, Object.fromEntries(edited))).map((alarm) =>
    alarm.replace(/^leftover-signature .* /, ''),
  );
}

describe('a function whose parameters change', () => {
  test.each([
    ['py', 'def load_config(path):\n    pass\n', 'path, strict', 'x = 1\nload_config("a,b")\n'],
    ['py', 'class A:\n    def load_config(self, path):\n        pass\n', 'path, strict', '\na.load_config(f(1, 2))\n'],
    ['ts', 'export function loadConfig(path: Map<A, B>) {\n}\n', 'strict: boolean, path', '\nloadConfig(x);\n'],
    ['ts', 'export const loadConfig = (\n  path: string,\n) => 1;\n', 'more: X,\n  path', '\nloadConfig({ a, b });\n'],
    ['go', 'func (s *Server) LoadConfig(path string) error {\n}\n', 'n int, path', '\nerr := s.LoadConfig(p)\n'],
    ['rs', "pub fn load_config<'a>(&self, path: &'a str) {\n}\n", "n: &'a u8, path", '\nlet c = s.load_config(p);\n'],
    [
      'java',
      'class A {\n  public int loadConfig(String path) {\n  }\n}\n',
      'path, int n',
      '\nreturn a.loadConfig(p);\n',
    ],
  ])('in %s, %j is shown where a call has the old ones', async (ending, definition, more, call) => {
    const files = { [`a.${ending}`]: definition, [`b.${ending}`]: call };
    expect(await placesAfter(files, { [`a.${ending}`]: ['path', more] })).toEqual([`b.${ending}:2`]);
  });

  const c = {
    'net.h': '#ifdef NET\nint net_open(const char *host, int port);\n#endif\n',
    'none.h': '#pragma once\n#define net_open(host, port) 0\n',
    'net.c': 'int net_open(const char *host,\n             int port)\n{\n}\n',
    'main.c': 'int main(void)\n{\n  return net_open("a", 80);\n}\n',
  };

  test('in C, the prototype, a stub and the calls follow the definition', async () => {
    expect(await placesAfter(c, { 'net.c': ['int port', 'int port, int flags'] })).toEqual([
      'net.h:2',
      'none.h:2',
      'main.c:3',
    ]);
    expect(await placesAfter(c, { 'net.c': ['int port', 'long port'] })).toEqual(['net.h:2']);
    expect(await placesAfter(c, { 'net.h': ['int port', 'long port'] })).toEqual(['net.c:1']);
    expect(await placesAfter(c, { 'net.c': ['int port', 'int number'] })).toEqual([]);
  });

  test('in C, a plain name and a prototype with an attribute count too', async () => {
    const files = { 'a.h': 'void logf(int level, ...)\n  __attribute__((format(printf, 2, 3)));\n' };
    files['a.c'] = 'void logf(int level, ...)\n{\n}\n';
    expect(await placesAfter(files, { 'a.c': ['int level', 'long level'] })).toEqual(['a.h:1']);
  });

  test('a call that no longer fits shows the definition, in words', async () => {
    const repo = checkedOut([{ files: c }]).write({ 'main.c': c['main.c'].replace('80', '80, 1') });
    expect((await check(repo)).assessments[0].missingPartners).toEqual(['net.c', 'net.h', 'none.h']);
    expect(repo.cli(['check', '--mine']).stdout).toContain('net.h:2 still has the old parameters of net_open');
  });

  test('one implementation of three that keeps the old ones is shown', async () => {
    const store = 'export class Store {\n  readItem(key: string) {\n  }\n}\n';
    const edit = ['key: string', 'key: string, at: number'];
    const files = { 'disk.ts': store, 'cloud.ts': store, 'memory.ts': store };
    const places = await placesAfter(files, { 'disk.ts': edit, 'cloud.ts': edit });
    expect([places, await placesAfter(files, { 'disk.ts': edit })]).toEqual([['memory.ts:2'], []]);
  });

  const ts = { 'a.ts': 'export function loadConfig(path: string) {\n}\n', 'b.ts': 'loadConfig(x);\n' };
  const required = ['path: string', 'path: string, strict: boolean'];

  test.each([
    ['the new parameter is optional', {}, { 'a.ts': ['path: string', 'path: string, strict = false'] }],
    ['every call follows', {}, { 'a.ts': required, 'b.ts': ['x', 'x, true'] }],
    ['the call spreads its arguments', { 'b.ts': 'loadConfig(...all);\n' }, { 'a.ts': required }],
    [
      'the call is in a comment or a string',
      { 'b.ts': '// loadConfig(x)\nsay("loadConfig(x)");\n' },
      { 'a.ts': required },
    ],
    ['another function has the name', { 'c.ts': 'export function loadConfig(a) {\n}\n' }, { 'a.ts': required }],
    ['the call is of another module', { 'b.ts': 'dotenv.loadConfig(x);\n' }, { 'a.ts': required }],
    [
      'an object is made with more arguments',
      { 'c.ts': 'f({\n  a: new BigThing(),\n});\n', 'd.ts': 'x = new BigThing();\n' },
      { 'd.ts': ['()', '(1)'] },
    ],
    ['the caller is in another language', { 'b.ts': '\n', 'b.py': 'loadConfig(x)\n' }, { 'a.ts': required }],
    [
      'JavaScript leaves an argument out',
      { 'a.ts': '\n', 'a.js': 'export function loadConfig(p) {\n}\n' },
      { 'a.js': ['(p)', '(p, q)'] },
    ],
    [
      'a call goes to another module instead',
      { 'a.ts': 'class A {\n  public loadConfig(path: string) {\n  }\n}\n', 'b.ts': 'old.loadConfig(x);\n' },
      { 'b.ts': ['old.loadConfig(x', 'next.loadConfig(x, y'] },
    ],
    ['a macro stands for two arguments', c, { 'main.c': ['"a", 80', 'ADDRESS(a)'] }],
    [
      'a receiver is only renamed',
      { 'a.py': 'class A:\n    def get_level(x):\n        pass\n\nget_level(a)\n' },
      { 'a.py': ['(x)', '(self)'] },
    ],
    ['a test gets ahead of its source', { 'a.test.ts': 'loadConfig(y);\n' }, { 'a.test.ts': ['y', 'y, z'] }],
  ])('is no leftover when %s', async (_, files, edits) => {
    expect(await placesAfter({ ...ts, ...files }, edits)).toEqual([]);
  });
});
