import { estimateTokenCount } from 'tokenx';
import type { Section } from '../../../model/format.ts';
import { type Language, loadLanguage } from '../../router/words/language.ts';
import { pathTo } from '../../sections.ts';
import type { Block } from '../../text/blocks.ts';
import { briefHeaderText, noticesText } from '../../text/document.ts';
import { counted, idText, lines, paragraphs, withShownLinks } from '../../text/options.ts';
import { carryText, excerptText } from '../../text/sections.ts';
import { type Opened, textOptionsOf } from '../atlas.ts';
import type { Call } from '../call.ts';
import { headOf } from '../pages.ts';
import type { Target } from '../targets.ts';
import { fitsOf } from './fit.ts';
import { leftOutText, type Passage } from './left-out.ts';
import { type Source, sourcesOf } from './sources.ts';

/** Beneath an area, a section that fits less than this share of the best is not worth its tokens. */
const LEAST_FIT = 0.35;
/** Of the budget, at most this share goes to the list of what was left out. */
const LIST_SHARE = 0.2;
const FRAME_TOKENS = 40;

/** The sections that best fit the walk's question within a budget, each once, and a list of the rest. */
export async function briefingOf(
  call: Call,
  targets: Target[],
  section: string | undefined,
  budget: number,
): Promise<{ blocks: Block[]; used: Map<Opened | undefined, string[]> }> {
  const reason = call.why ?? '';
  const question = call.trail?.question ?? reason;
  const { sources, notes } = await sourcesOf(call, targets, question, section);
  const language = await loadLanguage(sources[0]?.opened.map.manifest.lang ?? 'en');
  const passages = rank(sources, question, reason, language);
  const frames = new Map<Source, { notices: string; header: string }>();
  for (const source of sources) {
    const options = textOptionsOf(source.opened, call.handle.asOf);
    const notices = await noticesText(source.opened.map, source.row, options);
    const header = await briefHeaderText(source.opened.map, source.row, options);
    frames.set(source, { notices, header: lines(`===== ${idText(source.row.id, options)} =====`, notices, header) });
  }

  const listRoom = Math.max(60, Math.min(budget * LIST_SHARE, 600));
  const reserved =
    FRAME_TOKENS + Math.min(budget * LIST_SHARE, estimateTokenCount(lines(leftOutText(passages, listRoom), ...notes)));
  const taken = choose(
    passages,
    budget - reserved,
    (source) => frames.get(source)?.header ?? '',
    (passage, room) => partOf(passage, room, question, language),
  );

  const fitted =
    (passages[0]?.fit ?? 0) > 0
      ? `that best fit the ${call.trail?.question ? 'question' : 'reason given'}`
      : 'that come first, since none has the words asked for';
  const blocks: Block[] = [
    {
      text: `Briefing within ~${budget} tokens: the ${counted(taken.size, 'section')} of ${passages.length} ${fitted}.`,
    },
  ];
  const used = new Map<Opened | undefined, string[]>();
  for (const [source, own] of Map.groupBy(taken, ([passage]) => passage.source)) {
    const { notices = '', header = '' } = frames.get(source) ?? {};
    used.set(source.opened, [...(used.get(source.opened) ?? []), source.row.id]);
    blocks.push({ text: header });
    own.sort(([a], [b]) => source.sections.indexOf(a.section) - source.sections.indexOf(b.section));
    for (const [{ section: one }, text] of own)
      blocks.push({
        text: withShownLinks(text, source.opened),
        carry: carryText(idText(source.row.id, source.opened), notices, one, pathTo(source.page.sections, one)),
      });
  }
  const rest = passages.filter((passage) => !taken.has(passage));
  blocks.push({ text: lines(leftOutText(rest, listRoom), ...notes) || 'Nothing was left out.' });
  return { blocks, used };
}

/** Best first. The sort is stable, so sections that fit alike stay in the order of their pages. */
function rank(sources: Source[], question: string, reason: string, language: Language): Passage[] {
  const all = sources.flatMap((source) => source.sections.map((section) => ({ source, section })));
  const headingOf = ({ row, page }: Source, section: Section): string =>
    section.depth === 0
      ? `${row.title} ${row.drafted ? '' : row.line}`
      : `${pathTo(page.sections, section).at(-1)?.heading ?? row.title} ${section.heading}`;
  const fits = fitsOf(
    all.map(({ source, section }) => ({ heading: headingOf(source, section), text: section.text })),
    question,
    reason,
    language,
  );
  return all
    .map((passage, index) => ({ ...passage, fit: (fits[index] ?? 0) * (1 + passage.source.fit) }))
    .sort((a, b) => b.fit - a.fit);
}

/** Fills the room from the best passage down, and gives the text of each that it takes. */
function choose(
  passages: Passage[],
  tokens: number,
  headerOf: (source: Source) => string,
  cut: (passage: Passage, room: number) => string,
): Map<Passage, string> {
  const taken = new Map<Passage, string>();
  const opened = new Set<Source>();
  const seen = new Map<string, Passage>();
  const least = (passages[0]?.fit ?? 0) * LEAST_FIT;
  let room = tokens;
  for (const passage of passages) {
    const { source, section, fit } = passage;
    if (!source.named && fit < least) continue;
    const words = `${section.review?.state} ${section.text.replace(/\s+/g, ' ')}`;
    passage.repeats = section.text === '' ? undefined : seen.get(words);
    if (passage.repeats || (taken.size > 0 && section.tokens > room)) continue;
    const left = room - (opened.has(source) ? 0 : estimateTokenCount(headerOf(source)));
    let text = excerptText(source.page, section);
    // The best section is never passed over for its length: a briefing of lesser ones would mislead.
    if (taken.size === 0 && estimateTokenCount(text) > left) text = cut(passage, left);
    else if (estimateTokenCount(text) > left) continue;
    room = left - estimateTokenCount(text);
    taken.set(passage, text);
    opened.add(source);
    seen.set(words, passage);
  }
  return taken;
}

/** The lines of a long section that fit best, in their order, with each gap marked. */
function partOf({ source, section }: Passage, tokens: number, question: string, language: Language): string {
  const whole = idText(source.row.id, source.opened, section.anchor);
  const frame = (text: string): string =>
    paragraphs(
      excerptText(source.page, section, text),
      `[Only part of this section. The whole is ~${section.tokens} tokens: map_read ${whole}.]`,
    );
  const paragraphsOf = section.text.split(/\n{2,}/);
  let room = Math.max(40, tokens - estimateTokenCount(frame('')));
  const pieces = paragraphsOf.flatMap((text) =>
    estimateTokenCount(text) > room ? text.split(/\n|(?<=[.!?。])\s+/) : text,
  );
  const fits = fitsOf(
    pieces.map((text) => ({ heading: '', text })),
    question,
    '',
    language,
  );
  const kept = new Map<number, string>();
  for (const index of [...pieces.keys()].sort((a, b) => (fits[b] ?? 0) - (fits[a] ?? 0))) {
    const piece = pieces[index] ?? '';
    const cost = estimateTokenCount(piece) + 3;
    if (cost > room && kept.size > 0) continue;
    kept.set(index, cost > room ? `${headOf(piece, Math.floor(room) * 3)}[…]` : piece);
    room -= cost;
  }
  const texts = pieces.flatMap((_, index) => kept.get(index) ?? (index === 0 || kept.has(index - 1) ? '[…]' : []));
  const text = texts.join('\n\n');
  // A gap may fall inside code, whose fence must not swallow the rest of the reply.
  return frame((text.match(/^ {0,3}```/gm)?.length ?? 0) % 2 === 1 ? `${text}\n\`\`\`` : text);
}
