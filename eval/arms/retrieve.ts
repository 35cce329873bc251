import type { Day } from '../../src/model/day.ts';
import { inForce } from '../../src/model/period.ts';
import { type Arm, type Asked, DEPTH } from '../arm.ts';
import type { Retrievable, Retriever } from './documents.ts';

export function inForceOn(day: Day | undefined): (document: Retrievable) => boolean {
  return ({ period }) => day === undefined || inForce(period, day);
}

/** A retriever that is given a date filters by it, as any pipeline with metadata would. */
export function retrievalArm(retriever: Retriever, dayOf = ({ asOf }: Asked): Day | undefined => asOf): Arm {
  return {
    about: retriever.about,
    attempt: async (asked) => {
      const hits = (await retriever.search(asked.question, inForceOn(dayOf(asked)))).slice(0, DEPTH);
      return {
        ids: hits.map(({ document }) => document.id),
        route: hits.map(({ document, score }, place) => `${place + 1}. ${document.id} (${score.toPrecision(3)})`),
      };
    },
  };
}
