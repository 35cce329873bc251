import type { Finding, Hit, Inquiry } from '../inquiry.ts';
import type { Rankings } from '../rank/confidence.ts';
import { judgeRanking } from '../rank/confidence.ts';
import { rankByMeaning } from '../rank/dense.ts';
import { fuse } from '../rank/fuse.ts';
import { shareAmongParts } from '../rank/parts.ts';
import type { Query } from '../rank/query.ts';
import { sectionPicker } from '../rank/section.ts';
import { favourTables } from '../rank/tables.ts';
import { rankByTokens } from '../rank/tokens.ts';
import { TUNING } from '../rank/tuning.ts';
import { keepTables, vary } from '../rank/variety.ts';
import type { Outcome } from '../result.ts';

const TABLE_PLACES: Record<Outcome, number> = { match: 0, ambiguous: 1, none: 3, unclear: 0 };

/** By words, and by the best vectors that the map has and the reader can use. */
async function rank(inquiry: Inquiry): Promise<Rankings> {
  const { wordsOnly } = inquiry.options;
  const [{ candidates: byWords }, byModel] = await Promise.all([
    inquiry.byWords(),
    wordsOnly ? undefined : rankByMeaning(inquiry),
  ]);
  const byMeaning = wordsOnly ? undefined : (byModel ?? (await rankByTokens(inquiry)));
  const wordsWorth = byModel
    ? TUNING.wordsBesideCosine
    : TUNING.wordsBesideTokens + ((byWords[0]?.score ?? 0) / TUNING.tellingScore) ** 2;
  const ranking = await favourTables(
    inquiry,
    byMeaning ? fuse(inquiry.index, byWords, byMeaning, wordsWorth) : byWords,
  );
  return { ranker: byModel ? 'model' : byMeaning ? 'tokens' : 'words', ranking, byWords, byMeaning };
}

export async function byRank(inquiry: Inquiry): Promise<Finding> {
  const { index, notes, evidence } = inquiry;
  const [{ query }, rankings] = await Promise.all([inquiry.byWords(), rank(inquiry)]);
  const { ranking: whole, byMeaning: dense } = rankings;
  const { outcome, reason, signs } = judgeRanking(index, query, rankings);
  const shared = await shareAmongParts(inquiry, whole);
  const ranking = shared ?? keepTables(index, outcome === 'none' ? vary(query, whole) : whole, TABLE_PLACES[outcome]);
  const [top] = ranking;
  for (const [typed, read] of query.corrections) {
    const used = query.terms.find(({ word }) => word === read)?.postings?.weightIn(top?.entry ?? -1);
    if (used) notes.push(`No page has "${typed}", so it was read as "${read}".`);
  }
  evidence.push(`ranked: ${describeTerms(query)}`, `ranked: ${reason}`);
  const hits = ranking.map(({ entry, score }): Hit => {
    const words = query.terms
      .filter(({ postings, stop }) => !stop && postings?.weightIn(entry))
      .map(({ word }) => word);
    const similarity = dense?.cosineFor(entry);
    const found = [
      words.length > 0 && `has ${words.join(', ')}`,
      similarity !== undefined && `similarity ${similarity.toFixed(2)}`,
    ];
    return { target: entry, score: score / (top?.score ?? 1), evidence: found.filter((each) => each !== false) };
  });
  return {
    stage: 'ranked',
    outcome: shared ? 'ambiguous' : outcome,
    hits,
    signs,
    pickSection: sectionPicker(index, query, dense?.sectionCosines),
  };
}

function describeTerms({ terms }: Query): string {
  const telling = terms.filter(({ stop }) => !stop).sort((a, b) => b.weight - a.weight);
  const described = telling.map(
    ({ word, weight, postings }) => `${word} ${postings ? weight.toFixed(1) : '(in no page)'}`,
  );
  return described.length > 0 ? `terms by weight: ${described.join(', ')}` : 'only stop words';
}
