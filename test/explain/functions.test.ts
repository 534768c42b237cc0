import { expect, test } from 'vitest';
import { explain } from '../../src/explain/explain.js';
import { Repo } from '../support/repo.js';

// Each @ is a place that the second commit edits.
test.each([
  ['a.js', 'res.send = function send(body) {\n  deprecate("old", function () {\n    warn(@);\n  });\n};', ['res.send']],
  ['a.js', 'res.set =\nres.header = function header(field) {\n  return @;\n};', ['res.header']],
  ['a.js', 'var deprecate = require("depd")(@);\nstart(@);', []],
  ['a.js', 'app.get("/", function (req) {\n  var body = @;\n});', []],
  ['a.js', 'var res = {};\n\n/**\n * Sends @.\n */\nfunction send() {}', []],
  ['a.js', 'getter(req, "ip", function ip() {\n  return @;\n});', ['ip']],
  ['a.js', 'module.exports = {\n  load: function (a) {\n    return @;\n  },\n};', ['load']],
  ['a.ts', 'import {\n  type Editor@,\n} from "./b";\nexport const LIMIT = @;', ['LIMIT']],
  [
    'a.ts',
    'class A {\n  size = @;\n\n  run(\n    a: string,\n  ): void {\n    go({\n      key: @,\n    });\n  }\n}',
    ['A', 'run'],
  ],
  ['a.tsx', 'export const App = (\r\n  props: Props,\r\n) => {\r\n  const value = f(\r\n    @,\r\n  );\r\n};', ['App']],
  [
    'a.py',
    'class A:\n    def load(\n        self,\n    ):\n        try:\n            rv = f(\n                @\n            )',
    ['load'],
  ],
  [
    'a.c',
    'static int join(int a,\n                int b)\n{\n#ifdef X\nout:\n  result = f(a,\n             @);\n#endif\n}',
    ['join'],
  ],
  ['a.h', 'struct State {\n#define MAX 1\n  int size[@];\n};', ['State']],
  ['a.go', 'func (s *Server) Serve(a int) error {\n\tgo func() {\n\t\trun(@)\n\t}()\n}', ['Serve']],
  [
    'a.java',
    'class A {\n  public int size() throws Bad {\n    synchronized (this) {\n      f(@);\n    }\n  }\n}',
    ['size'],
  ],
  ['a.js', 'res.go = function () {\n  format({\n    html: function () {\n      f(@);\n    },\n  });\n};', ['res.go']],
  [
    'a.py',
    'class A:\n    def size(self):\n        return @\n\nclass B:\n    def size(self):\n        return @',
    ['A.size', 'B.size'],
  ],
  ['a.go', 'func (a *A) Len() int {\n\treturn 0\n}\n\nfunc (b B) Len() int {\n\treturn @\n}', ['B.Len']],
  ['a.rs', 'impl<T> Show for A<T> {\n    fn fmt() {\n        f(@);\n    }\n}\nimpl B {\n    fn fmt() {}\n}', ['A.fmt']],
  ['a.md', '## Install\n\nRun @.', ['Install']],
])('in %s, the edits of %j are in %j', async (path, text, names) => {
  const repo = Repo.create();
  for (const step of ['1', '2']) repo.commit('Edit', { [path]: `${text.replaceAll('@', step)}\n` });
  const { busiest } = (await explain({ repo: repo.root, path })).functions;
  expect(busiest.map(({ name }) => name)).toEqual(names);
});
