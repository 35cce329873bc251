import { isWithin, ROOT_ID } from '../../../model/id.ts';
import { KEYS } from '../../../model/search-layout.ts';
import { isCode, phraseKey } from '../../../text/keys.ts';
import { splitWords } from '../../../text/words.ts';
import type { Finding, Hit, Inquiry } from '../inquiry.ts';
import { judgeRanking } from '../rank/confidence.ts';
import { sectionPicker } from '../rank/section.ts';
import { NAMED_BY_ID } from '../result.ts';

const MOST_NAMES = 8;
/** In a sentence, another page stays on the list when it has this share of the winner's score. */
const RUNNER_UP = 0.6;
/** A code among a page's keywords gives way only when that page has less than this share of the best score. */
const CONTRADICTED = 0.5;

/** An id, or a code or keyword that singles out a document. */
export async function byExactName(inquiry: Inquiry): Promise<Finding | undefined> {
  const hits = await idsIn(inquiry);
  if (hits.length > 0) return { stage: 'exact', outcome: hits.length === 1 ? 'match' : 'ambiguous', hits };
  return byKeyword(inquiry);
}

async function idsIn({ index, question, within, evidence }: Inquiry): Promise<Hit[]> {
  const whole = question.trim().replace(/^["'`]|["'`?]+$/g, '');
  const paths = question.split(/[\s"'`()<>]+/).filter((word) => /[^/]\/[^/]/.test(word));
  // Most questions are sentences, and must not cost a fetch of the catalog.
  const couldBeId =
    whole.length <= 300 &&
    /[\p{L}\p{N}]/u.test(whole) &&
    (!/\s/.test(whole) || (!question.includes('?') && whole.split(' ').length <= 5) || paths.length > 0);
  const references = new Set([...(couldBeId ? [whole] : []), ...paths.map((path) => path.replace(/[.,;:?!]+$/, ''))]);
  const found = await Promise.all([...references].slice(0, MOST_NAMES).map((reference) => index.map.find(reference)));
  const area = within === undefined ? ROOT_ID : (await index.record(within)).id;
  const hits = new Map<string, Hit>();
  for (const { row, anchor } of found.filter((each) => each !== undefined)) {
    // An address is an alias too, and a plain word that is one must not pull a question out of its edition.
    const isOtherEdition =
      row.edition !== undefined && !index.editions.includes(row.edition) && !question.includes('/');
    if (!isWithin(row.id, area) || row.id === ROOT_ID || isOtherEdition) continue;
    evidence.push(`exact: the question holds the id ${row.id}`);
    hits.set(row.id, {
      target: row.id,
      score: 1,
      literal: true,
      evidence: [NAMED_BY_ID],
      ...(anchor && { anchor }),
    });
  }
  return [...hits.values()];
}

/**
 * Real sites list common words as keywords, and questions mention codes in passing. So a name counts only where
 * the question's other words do not point elsewhere, and a plain word only where no other page uses it.
 */
async function byKeyword(inquiry: Inquiry): Promise<Finding | undefined> {
  const { index, undated, within, evidence } = inquiry;
  const { tree, language } = index;
  const { query, candidates, scores } = await inquiry.byWords();
  const [top] = candidates;
  if (!top) return undefined;
  const asked = language.terms(undated);
  for (const { name, coded } of await namesIn(inquiry)) {
    const lists = await Promise.all([
      index.entriesUnder(KEYS.keyword(name)),
      isCode(name) ? index.entriesUnder(KEYS.code(name)) : [],
    ]);
    const holders = (lists.find((list) => list.length > 0) ?? []).filter((entry) => tree.isWithin(entry, within));
    const [holder] = holders;
    if (holder === undefined || holders.some((entry) => tree.group[entry] !== tree.group[holder])) continue;
    // A code that many cases of a table share is a fact, not a name.
    if (
      holders.length > 1 &&
      tree.has(holder, 'case') &&
      (await index.postings(name))?.entries.some((entry) => tree.cases.has(entry))
    )
      continue;
    const isAll = language.terms(name).length >= asked.length || phraseKey(undated) === name;
    const leads = tree.group[top.entry] === tree.group[holder];
    const usedElsewhere = async (): Promise<boolean> =>
      (
        await Promise.all(splitWords(name).flatMap((word) => (language.isStop(word) ? [] : index.postings(word))))
      ).every((postings) => (postings?.groups ?? 0) > 1);
    const isDeclared = lists[0].length > 0;
    const singlesOut = coded
      ? isAll || leads || (isDeclared && (scores[holder] ?? 0) >= (scores[top.entry] ?? 0) * CONTRADICTED)
      : leads &&
        !(await usedElsewhere()) &&
        judgeRanking(index, query, { ranker: 'words', ranking: candidates, byWords: candidates }).outcome === 'match';
    evidence.push(
      `exact: "${name}" is a ${coded ? 'code' : 'keyword'} of one page${singlesOut ? '' : ', but does not single it out'}`,
    );
    if (!singlesOut) continue;
    const others = isAll
      ? []
      : candidates.filter(
          ({ entry, score }) => tree.group[entry] !== tree.group[holder] && score >= top.score * RUNNER_UP,
        );
    const hits: Hit[] = [
      {
        target: holders.includes(top.entry) ? top.entry : holder,
        score: 1,
        evidence: [`"${name}" singles it out`],
        ...(coded && holders.length === 1 && { literal: true }),
      },
      ...others.map(({ entry, score }) => ({
        target: entry,
        score: score / top.score,
        evidence: ["fits the question's other words"],
      })),
    ];
    return {
      stage: 'exact',
      outcome: isAll || leads ? 'match' : 'ambiguous',
      hits,
      pickSection: sectionPicker(index, query),
    };
  }
  return undefined;
}

/** The question as a whole, its codes, and its words that only one page has. */
async function namesIn(inquiry: Inquiry): Promise<{ name: string; coded: boolean }[]> {
  const { undated, index } = inquiry;
  const { query } = await inquiry.byWords();
  const shouting = undated === undated.toUpperCase() && undated.trim().includes(' ');
  const shapes =
    undated.match(/(?<![\p{L}\d])(?:\p{Lu}{2,}(?!\p{L})|[\p{L}\d]+(?:_[\p{L}\d]+)+|\p{Ll}+\p{Lu}\p{L}+)/gu) ?? [];
  // An acronym that is all over the map ("HR", "API") is a common word.
  const isRare = async (name: string): Promise<boolean> =>
    ((await index.postings(name.replaceAll(' ', '')))?.groups ?? 0) <= 3;
  const codes = [
    ...splitWords(undated).filter(isCode),
    ...(
      await Promise.all(
        (shouting ? [] : shapes.slice(0, MOST_NAMES).map(phraseKey)).map(async (name) =>
          (await isRare(name)) ? name : [],
        ),
      )
    ).flat(),
    // "PEP 8" and "W 2", which the query has joined.
    ...query.terms.filter(({ extra, word }) => extra && isCode(word)).map(({ word }) => word),
  ];
  const rare = query.terms.filter(({ postings, stop }) => postings?.groups === 1 && !stop).map(({ word }) => word);
  const whole = phraseKey(undated);
  const names = [...new Set([...(whole.length <= 80 ? [whole] : []), ...codes, ...rare])].slice(0, MOST_NAMES);
  return names.map((name) => ({ name, coded: codes.includes(name) || (name === whole && /\d/.test(name)) }));
}
