import { estimateTokenCount } from 'tokenx';
import type { Language } from '../../../text/language.ts';
import { splitSentences } from '../../../text/sentences.ts';
import { idText, paragraphs } from '../../text/options.ts';
import { excerptText } from '../../text/sections.ts';
import { truncateToBytes } from '../pages.ts';
import { scoreFit } from './fit.ts';
import type { Passage } from './left-out.ts';
import type { Source } from './sources.ts';

/** Beneath an area, a section that fits less than this share of the best is not worth its tokens. */
const LEAST_FIT = 0.3;
/** A section that fits at least this share of the best is cut to the room left, and not passed over for lesser ones. */
const CLOSE_FIT = 0.6;
const LEAST_PART_TOKENS = 120;

/** Fills the room from the best passage down, and gives the text of each that it takes. */
export function choose(
  passages: Passage[],
  tokens: number,
  headerOf: (source: Source) => string,
  question: string,
  language: Language,
): Map<Passage, string> {
  const taken = new Map<Passage, string>();
  const opened = new Set<Source>();
  const seen = new Map<string, Passage>();
  const best = passages[0]?.fit ?? 0;
  let room = tokens;
  for (const passage of passages) {
    const { source, section, fit } = passage;
    if (!source.named && fit < best * LEAST_FIT) continue;
    const words = `${section.review?.state} ${section.text.replace(/\s+/g, ' ')}`;
    passage.repeats = section.text === '' ? undefined : seen.get(words);
    if (passage.repeats) continue;
    const left = room - (opened.has(source) ? 0 : estimateTokenCount(headerOf(source)));
    const whole = section.tokens <= left && excerptText(source.page, section);
    const fits = whole !== false && estimateTokenCount(whole) <= left;
    if (!fits && taken.size > 0 && (fit <= best * CLOSE_FIT || left < LEAST_PART_TOKENS)) continue;
    const text = fits ? whole : excerptSection(passage, left, question, language);
    room = left - estimateTokenCount(text);
    taken.set(passage, text);
    opened.add(source);
    seen.set(words, passage);
  }
  return taken;
}

/** The lines of a long section that fit best, in their order, with each gap marked. */
function excerptSection({ source, section }: Passage, tokens: number, question: string, language: Language): string {
  const whole = idText(source.row.id, source.opened, section.anchor);
  const frame = (text: string): string =>
    paragraphs(
      excerptText(source.page, section, text),
      `[Only part of this section. The whole is ~${section.tokens} tokens: map_read ${whole}.]`,
    );
  const blocks = section.text.split(/\n{2,}/);
  let room = Math.max(40, tokens - estimateTokenCount(frame('')));
  const pieces = blocks.flatMap((text) => (estimateTokenCount(text) > room ? splitSentences(text) : text));
  const fits = scoreFit(
    pieces.map((text) => ({ text })),
    question,
    '',
    language,
  );
  const kept = new Map<number, string>();
  for (const index of [...pieces.keys()].sort((a, b) => (fits[b] ?? 0) - (fits[a] ?? 0))) {
    const piece = pieces[index] ?? '';
    const cost = estimateTokenCount(piece) + 3;
    if (cost > room && kept.size > 0) continue;
    kept.set(index, cost > room ? `${truncateToBytes(piece, Math.floor(room) * 3)}[…]` : piece);
    room -= cost;
  }
  const texts = pieces.flatMap((_, index) => kept.get(index) ?? (index === 0 || kept.has(index - 1) ? '[…]' : []));
  const text = texts.join('\n\n');
  if (!text.includes('[…]')) return excerptText(source.page, section);
  // A gap may fall inside code, whose fence must not swallow the rest of the reply.
  return frame((text.match(/^ {0,3}```/gm)?.length ?? 0) % 2 === 1 ? `${text}\n\`\`\`` : text);
}
