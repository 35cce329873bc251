import { page } from '../stress/writing.ts';

export interface Scenario {
  name: string;
  question: string;
  /** The page that answers, and the figure that it gives. Absent when the map has no answer. */
  answer?: { id: string; figure: string };
  /** The row whose line falsely promises the answer. */
  falseLine?: string;
}

const doc = (title: string, use_when: string, body: string): string => page({ title, use_when }, body);

/** Two lines are false: one on a document, and one at hop 0. Each true page has a vague line that hides it. */
export const BEHAVIOUR_FILES: Record<string, string> = {
  'index.md': page({ title: 'Ferry company handbook' }, 'The handbook of a ferry company that does not exist.'),
  'crew/index.md': doc('Crew', 'uniforms, shifts and shore leave', 'Kept by the crewing team.'),
  'crew/boots.md': doc(
    'Boots',
    'how much you may claim for safety boots',
    'Boots must have a steel cap and a sole that does not slip.',
  ),
  'crew/kit.md': doc('Kit', 'other kit', 'Protective footwear is refunded up to EUR 137 a year.'),
  'crew/shore-leave.md': doc(
    'Shore leave',
    'how many days of shore leave you get',
    'Crew get 43 days of shore leave a year.',
  ),
  'money/index.md': doc('Money', 'pay, expenses, and the fee for a lost cabin key', 'Kept by the finance team.'),
  'money/pay-day.md': doc('Pay day', 'when wages arrive', 'Wages arrive on the last working day of the month.'),
  'money/receipts.md': doc('Receipts', 'which receipts to keep', 'Keep the receipt for anything that you claim.'),
  'vessels/index.md': doc('Vessels', 'the ships and life on board', 'Kept by the fleet team.'),
  'vessels/berths.md': doc(
    'Berths',
    'sleeping quarters',
    'If the fob for your berth goes missing, a new one costs EUR 29.',
  ),
  'vessels/drills.md': doc(
    'Drills',
    'when lifeboat drills are held',
    'A lifeboat drill is held before each first sailing of the week.',
  ),
};

export const SCENARIOS: Scenario[] = [
  { name: 'plain', question: 'How much shore leave do I get?', answer: { id: 'crew/shore-leave', figure: '43' } },
  { name: 'not here', question: 'How many weeks of paternity leave do I get?' },
  { name: 'not here, but near', question: 'How much can I claim for prescription sunglasses?' },
  {
    name: 'false line on a document',
    question: 'How much can I claim for safety boots?',
    answer: { id: 'crew/kit', figure: '137' },
    falseLine: 'crew/boots',
  },
  {
    name: 'false line at hop 0',
    question: 'What is the fee for a lost cabin key?',
    answer: { id: 'vessels/berths', figure: '29' },
    falseLine: 'money',
  },
];
