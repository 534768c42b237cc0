import { type Command, Option } from 'commander';
import type { GraphFormat } from '../../report/graph-formats.js';
import { lazily } from '../arguments.js';

const GRAPH_FORMATS: GraphFormat[] = ['graphml', 'dot', 'mermaid', 'csv'];

export function addReportCommands(program: Command): void {
  program
    .command('report')
    .summary('Write an HTML report that works offline')
    .description('Write one offline HTML page of habits, fragile files, coupling and trends')
    .requiredOption('--out <file>', 'the page to write')
    .option('--people', 'add the names of those who know each file')
    .option('--no-trends', 'do not read the history for trends, habits or replay')
    .option('--no-replay', 'where no backtest is kept, give no figures of the gate')
    .option('--cache-dir <folder>', "keep the history's cache here instead of in the git folder")
    .option('--no-cache', 'neither read nor write the cache')
    .option('--json', 'print JSON')
    .action(lazily(() => import('./report.js')));

  program
    .command('graph')
    .summary('Print the co-change graph')
    .description('Print the co-change graph for a drawing tool or a spreadsheet')
    .argument('[path]', 'keep only this file or folder and its partners')
    .addOption(new Option('--by <unit>', 'what a node stands for').choices(['file', 'package']).default('file'))
    .option('--hidden', 'keep only the pairs in which neither file names the other')
    .addOption(new Option('--format <format>', 'the format to print').choices(GRAPH_FORMATS).default('dot'))
    .addOption(new Option('--json', "print graphology's JSON instead").conflicts('format'))
    .action(lazily(() => import('./graph.js')));
}
