import type { Scores } from '../score/summary.ts';
import { html, type Markup } from './markup.ts';
import type { Report } from './report.ts';
import { listKinds, percent, withInterval } from './tables.ts';

const [LABEL, BAR, VALUE, ROW] = [112, 220, 104, 24];

const x = (rate: number): number => Math.round((LABEL + rate * BAR) * 10) / 10;

/** A panel for all questions and one for each kind, on one scale. */
export function chart(report: Report): Markup {
  const kinds = listKinds(report);
  return html`<p class="note">The solid bar is top 1, with its 95% interval. The pale bar is top 8.
<span class="ours">■</span> uses the map; <span class="rival">■</span> retrieves.</p>
<div class="panels">${[undefined, ...(kinds.length > 1 ? kinds : [])].map((kind) => panel(report, kind))}</div>`;
}

function panel({ arms }: Report, kind: string | undefined): Markup {
  const bars = Object.entries(arms).flatMap(([name, arm]) => {
    const scores = kind === undefined ? arm : arm.kinds[kind];
    return scores?.n ? { name, scores, rival: arm.rival } : [];
  });
  const title = kind ?? 'all questions';
  const height = bars.length * ROW;
  const ticks = [0, 0.25, 0.5, 0.75, 1].map(
    (rate) => html`<path class="tick" d="M${x(rate)} 0v${height}"/>
<text class="axis" x="${x(rate)}" y="${height + 13}" text-anchor="middle">${rate * 100}%</text>`,
  );
  return html`<figure><figcaption>${title} <small>n = ${Math.max(0, ...bars.map(({ scores }) => scores.n))}</small></figcaption>
<svg viewBox="0 0 ${LABEL + BAR + VALUE} ${height + 18}" role="img" aria-label="Top 1 and top 8 of each arm: ${title}">
${ticks}${bars.map(({ name, scores, rival }, index) => bar(name, scores, rival, index * ROW))}</svg></figure>`;
}

function bar(name: string, scores: Scores, rival: boolean, y: number): Markup {
  const [low, high] = scores.intervals.top1;
  const length = (rate: number | null): string => ((rate ?? 0) * BAR).toFixed(1);
  return html`<g transform="translate(0 ${y})" class="${rival ? 'rival' : 'ours'}">
<title>${name}: top 1 ${withInterval(scores, 'top1')}, top 8 ${withInterval(scores, 'top8')}, n = ${scores.n}</title>
<text x="${LABEL - 8}" y="16" text-anchor="end">${name}</text>
<rect x="${LABEL}" y="4" height="16" width="${length(scores.top8)}" opacity=".3"/>
<rect x="${LABEL}" y="4" height="16" width="${length(scores.top1)}"/>
<path class="interval" d="M${x(low)} 8v8m0 -4H${x(high)}m0 -4v8"/>
<text x="${LABEL + BAR + VALUE}" y="16" text-anchor="end">${percent(scores.top1)} / ${percent(scores.top8)}</text></g>`;
}
