// Results as a Markdown table and as a plot. A result is `{ name, commits, cases }`, with the baseline first.

const COLOURS = ['#8c959f', '#0969da', '#1a7f37', '#bf8700'];
const PLOT = { width: 760, labels: 200, bars: 420, row: 22, gap: 34, top: 44 };

const inSeconds = (seconds) => `${seconds.toFixed(2)} s`;
const asRatio = (ratio) => `${ratio.toFixed(2)} ×`;
const titleOf = ({ name, commits }) => `${name}, ${commits.toLocaleString('en-US')} commits`;

export function markdownTable(results) {
  const rows = results.flatMap((result) =>
    result.cases.map(({ name, seconds, fastest, slowest, ratio, peakBytes }, place) => [
      place === 0 ? titleOf(result).replaceAll('|', '\\|') : '',
      name,
      inSeconds(seconds),
      `${fastest.toFixed(2)} to ${inSeconds(slowest)}`,
      asRatio(ratio),
      peakBytes ? `${Math.round(peakBytes / 1e6)} MB` : '',
    ]),
  );
  const header = ['Repository', 'Work', 'Median', 'Range', 'Against baseline', 'Peak memory of Node'];
  const alignment = ['---', '---', '--:', '--:', '--:', '--:'];
  return [header, alignment, ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** How a full run grew from each synthetic history to the next of its series. */
export function growthLines(results) {
  return results.slice(1).flatMap((larger, place) => {
    const smaller = results[place];
    if (!larger.grows || larger.grows.unit !== smaller.grows?.unit) return [];
    const growth = (index, figure) => asRatio(larger.cases[index][figure] / smaller.cases[index][figure]);
    const sizes = [smaller, larger].map(({ grows }) => grows.size.toLocaleString('en-US')).join(' to ');
    const ours = `${growth(1, 'seconds')} the time and ${growth(1, 'peakBytes')} the memory with no cache`;
    return `From ${sizes} synthetic ${larger.grows.unit}: ${ours}; ${growth(0, 'seconds')} the time for the baseline.`;
  });
}

function text(x, y, content, attributes = '') {
  const escaped = content.replace(/[<>&]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  return `<text x="${x.toFixed(1)}" y="${y}"${attributes}>${escaped}</text>`;
}

function barsOf(result, top, scale) {
  const bars = result.cases.flatMap(({ name, seconds, ratio }, place) => {
    const y = top + 8 + place * PLOT.row;
    const width = Math.max(1, ratio * scale);
    return [
      text(PLOT.labels - 8, y + 13, name, ' text-anchor="end"'),
      `<rect x="${PLOT.labels}" y="${y}" width="${width.toFixed(1)}" height="17" fill="${COLOURS[place]}"/>`,
      text(PLOT.labels + width + 6, y + 13, `${asRatio(ratio)} (${inSeconds(seconds)})`),
    ];
  });
  return [text(12, top, titleOf(result), ' font-weight="bold"'), ...bars];
}

export function svgPlot(results, caption) {
  const scale = PLOT.bars / Math.max(...results.flatMap(({ cases }) => cases.map(({ ratio }) => ratio)));
  const marks = [];
  let top = PLOT.top + 8;
  for (const result of results) {
    marks.push(...barsOf(result, top, scale));
    top += result.cases.length * PLOT.row + PLOT.gap;
  }
  const title = 'Median time against the baseline (shorter is faster)';
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${PLOT.width}" height="${top + 4}" viewBox="0 0 ${PLOT.width} ${top + 4}"`,
    ' role="img" font-family="system-ui, sans-serif" font-size="13" fill="#1f2328">',
    `<title>${title}</title>`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    text(12, 24, title, ' font-size="15"'),
    ...marks,
    text(12, top - 8, caption, ' font-size="11" fill="#59636e"'),
    '</svg>\n',
  ].join('\n');
}
