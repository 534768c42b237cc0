import { expect, test } from 'vitest';
import { createProgram } from '../src/cli/program.js';

const withSubcommands = (command) => [command, ...command.commands.flatMap(withSubcommands)];
const commands = withSubcommands(createProgram()).map((command) => [command.name(), command]);

test('the commands are grouped by the three moments first', () => {
  expect(createProgram().helpInformation()).toMatch(
    /\nPlan before a change:\n {2}plan .*\nCheck after it:\n {2}check .*\nKeep the artifact fresh:\n {2}init .*\n {2}generate .*\nSee the/s,
  );
});

test.each(commands)('the help of %s keeps one style, in 80 columns', (_, command) => {
  const lines = command
    .configureOutput({ getOutHelpWidth: () => 80 })
    .helpInformation()
    .split('\n');
  const titles = [command.description(), ...command.commands.map((each) => each.summary() || each.description())];
  for (const title of titles) {
    expect(title).toMatch(/^[A-Z].*[^.]$/);
    expect(lines).toContainEqual(expect.stringContaining(title));
  }
  expect(lines.slice(1).filter((line) => line.length > 80)).toEqual([]);
  for (const { description } of [...command.options, ...command.registeredArguments]) {
    expect(description).toMatch(/^[a-z].*[^.]$/);
  }
});
