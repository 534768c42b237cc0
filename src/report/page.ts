import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { PACKAGE_NAME, packageFile } from '../files/package.js';
import { plainText } from '../model/text.js';
import { markupText } from './markup.js';
import type { Report } from './report-model.js';

/** By this line a later run knows a page that it may replace. */
export const PAGE_MARK = `<meta name="generator" content="${PACKAGE_NAME}">`;

// A browser hashes an element's text after turning its line ends into LF.
function bundled(name: string): string {
  return readFileSync(packageFile(`dist/report/${name}`), 'utf8').replace(/\r\n?/g, '\n');
}

function hashSource(text: string): string {
  return `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
}

/** Nothing may load, run or be sent but the page's own script and styles, and no string may become markup. */
function securityPolicy(script: string, styles: string): string {
  return [
    "default-src 'none'",
    `script-src ${hashSource(script)}`,
    `style-src ${hashSource(styles)}`,
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ].join('; ');
}

/** JSON that cannot close its element, and whose strings hide and reorder nothing when shown. */
function embedded(report: Report): string {
  const printable = (_key: string, value: unknown): unknown => (typeof value === 'string' ? plainText(value) : value);
  return JSON.stringify(report, printable).replaceAll('<', '\\u003c');
}

/** One HTML file that needs no other. */
export function renderPage(report: Report): string {
  const script = bundled('main.js');
  const styles = bundled('main.css');
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
${PAGE_MARK}
<meta http-equiv="Content-Security-Policy" content="${securityPolicy(script, styles)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${markupText(report.name)}: history report</title>
<style>${styles}</style>
</head>
<body>
<noscript>This report is drawn by a script inside the file. Allow it to run; it uses no network.</noscript>
<script id="report" type="application/json">${embedded(report)}</script>
<script>${script}</script>
</body>
</html>
`;
}
