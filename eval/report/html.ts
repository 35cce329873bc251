import type { Miss } from '../score/summary.ts';
import { chart } from './chart.ts';
import { html, Markup } from './markup.ts';
import type { Report } from './report.ts';
import { count, describeMiss, type Grid, headline, makeGrids, writeNotes } from './tables.ts';

const STYLE = new Markup(`
:root { color-scheme: light dark; --ink: light-dark(#1c2321, #e6e9e7); --soft: light-dark(#56615d, #a5b0ab);
  --rule: light-dark(#dbe0dd, #37403c); --ours: light-dark(#1b8a66, #3fae8a); --rival: light-dark(#c9771e, #cf8a3e); }
body { font: 16px/1.5 system-ui, sans-serif; color: var(--ink); background: light-dark(#fdfdfb, #161a18);
  max-width: 76rem; margin: 0 auto; padding: 1.5rem 1.25rem 4rem; overflow-wrap: anywhere; }
h1 { margin-bottom: 0; line-height: 1.2; } h2 { margin: 2.25rem 0 .25rem; font-size: 1.2rem; }
.note, small { color: var(--soft); font-weight: normal; } .note { margin: .25rem 0 .75rem; }
.warning { border-left: 4px solid var(--rival); padding: .25rem .75rem; }
.panels { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 22rem), 1fr)); gap: 1.25rem 2rem; }
figure { margin: 0; } figure:only-child { grid-column: 1 / -1; max-width: 40rem; } figcaption { font-weight: 600; }
svg text { font-size: 13px; fill: var(--ink); font-variant-numeric: tabular-nums; }
svg .axis { font-size: 11px; fill: var(--soft); } .tick { stroke: var(--rule); } .interval { stroke: var(--ink); fill: none; }
.ours { color: var(--ours); fill: var(--ours); } .rival { color: var(--rival); fill: var(--rival); }
.scroll { overflow-x: auto; } table { border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap; }
th, td { padding: .3rem 0 .3rem 1.75rem; text-align: right; border-bottom: 1px solid var(--rule); }
tr > :first-child { text-align: left; padding-left: 0; } tbody th { font-weight: normal; }
summary { cursor: pointer; padding: .3rem 0; } details details { margin-left: 1.25rem; border-top: 1px solid var(--rule); }
details details > :not(summary) { margin: .25rem 0 .75rem 1.1rem; } pre { font-size: .85rem; white-space: pre-wrap; }
`);

/** One page that needs no other file, and runs no script. */
export function reportHtml(report: Report): string {
  const arms = Object.entries(report.arms);
  const unfinished = arms.filter(([, arm]) => arm.unfinished).map(([name]) => name);
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Evaluation of ${report.map.title}</title><style>${STYLE}</style></head><body><main>
<h1>Evaluation of ${report.map.title}</h1>
<p class="note">${headline(report)} Build ${report.map.build}.</p>
${unfinished.length > 0 ? html`<p class="warning">Unfinished: ${unfinished.join(', ')}. Their figures cover only the questions that they answered.</p>` : ''}
${chart(report)}
<h2>What ran</h2><ul>${writeNotes(report).map((note) => html`<li>${note}</li>`)}</ul>
${makeGrids(report).map(table)}
<h2>Misses</h2><p class="note">Each question that was not right at the first try, with the route that the arm took.</p>
${arms.map(([name, { misses }]) => html`<details><summary>${name}: ${count(misses.length, 'miss', 'misses')}</summary>${misses.map(miss)}</details>`)}
</main></body></html>
`.text;
}

function table({ title, note, head, rows }: Grid): Markup {
  const row = ([name, ...cells]: string[]): Markup =>
    html`<tr><th scope="row">${name}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`;
  return html`<h2>${title}</h2>${note && html`<p class="note">${note}</p>`}
<div class="scroll" tabindex="0"><table><thead><tr>${head.map((cell) => html`<th scope="col">${cell}</th>`)}</tr></thead>
<tbody>${rows.map(row)}</tbody></table></div>`;
}

function miss(missed: Miss): Markup {
  const { id, question, route, answer } = missed;
  return html`<details><summary>${question} <small>${id}</small></summary><p>${describeMiss(missed)}</p>
<pre>${route.join('\n') || 'No route.'}${answer === undefined ? '' : `\n\nAnswer: ${answer}`}</pre></details>`;
}
