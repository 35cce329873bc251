import type { Range } from '../../src/model/format.ts';

/** A value is declared by its everyday `words` or its `range`. The map never sees `undeclared`. */
export interface StressValue {
  words?: string[];
  range?: Range;
  undeclared: string[];
}

export interface StressAxis {
  name: string;
  /** Codes are this letter and a number from 1. */
  letter: string;
  ask: string;
  unit?: [one: string, many: string];
  values: StressValue[];
}

export interface StressFamily {
  area: string;
  name: string;
  title: string;
  line: string;
  /** What a row calls itself, and the two figures that it gives. */
  subject: string;
  figures: [string, string];
  axes: [StressAxis, StressAxis, StressAxis];
  /** `{0}`, `{1}` and `{2}` stand for a fact on each axis. */
  questions: string[];
}

const words = (declared: string, undeclared: string): StressValue => ({
  words: declared.split(', '),
  undeclared: undeclared.split(', '),
});
const range = (min: number, max: number, undeclared: string): StressValue => ({
  range: { min, max },
  undeclared: undeclared.split(', '),
});

export const FAMILIES: StressFamily[] = [
  {
    area: 'travel',
    name: 'per-diem',
    title: 'Per diem rates',
    line: 'what you may spend on a hotel and meals during a trip, by job, city and length of stay',
    subject: 'Per diem',
    figures: ['Lodging ceiling in EUR', 'Subsistence in EUR'],
    axes: [
      {
        name: 'grade',
        letter: 'G',
        ask: 'What is your job?',
        values: [
          words('intern, trainee, apprentice', 'student on a summer placement, work-experience student'),
          words('engineer, analyst, designer', 'software developer, programmer'),
          words('team manager, engineering manager', 'squad lead, supervisor of six people'),
          words('director, vice president', 'VP, member of the executive board'),
        ],
      },
      {
        name: 'band',
        letter: 'B',
        ask: 'Which city are you staying in?',
        values: [
          words('Tokyo, New York, Oslo', 'Manhattan, the capital of Japan'),
          words('Berlin, Vienna, Toronto', 'the German capital, the capital of Austria'),
          words('Lisbon, Warsaw, Santiago', 'the Polish capital, Lisboa'),
          words('Hanoi, Nairobi, La Paz', 'the capital of Vietnam, the Kenyan capital'),
        ],
      },
      {
        name: 'stay',
        letter: 'S',
        ask: 'How many nights are you away?',
        unit: ['night', 'nights'],
        values: [
          range(1, 3, 'a weekend, Monday to Wednesday'),
          range(4, 9, 'a week, Monday to Saturday'),
          range(10, 24, 'a fortnight, three weeks'),
          range(25, 180, 'two months, a whole quarter'),
        ],
      },
    ],
    questions: [
      "I'm a {0} going to {1} for {2}. What can I spend on a hotel?",
      'How much does a {0} get for meals when staying {2} in {1}?',
      'They are sending me to {1} for {2}, and I work as a {0}. What is my budget for bed and food?',
      'What is the per diem for a {0} who spends {2} in {1}?',
    ],
  },
  {
    area: 'people',
    name: 'overtime',
    title: 'Overtime premiums',
    line: 'extra pay or time off for working beyond your hours, by role, kind of day and hours worked',
    subject: 'Overtime premium',
    figures: ['Supplement in EUR', 'Compensatory rest in minutes'],
    axes: [
      {
        name: 'role',
        letter: 'R',
        ask: 'What work do you do?',
        values: [
          words('warehouse picker, packer, forklift driver', 'stockroom hand, loading-bay worker'),
          words('receptionist, payroll clerk', 'front-of-house greeter, wages administrator'),
          words('field technician, electrician', 'sparky, travelling repairer'),
          words('nurse, paramedic', 'ward sister, ambulance medic'),
        ],
      },
      {
        name: 'day',
        letter: 'D',
        ask: 'On what kind of day did you work?',
        values: [
          words('weekday, Tuesday, Thursday', 'normal working day, midweek evening'),
          words('Saturday', 'day right after Friday, Sat'),
          words('Sunday', 'day right before Monday, Sun'),
          words('public holiday, bank holiday', 'Christmas Day, national day off'),
        ],
      },
      {
        name: 'length',
        letter: 'H',
        ask: 'How many extra hours did you work?',
        unit: ['hour', 'hours'],
        values: [
          range(1, 2, 'ninety minutes, 100 minutes'),
          range(3, 5, 'from noon until four, 200 minutes'),
          range(6, 9, 'from nine until five, 420 minutes'),
          range(10, 16, 'from 7am until 7pm, 660 minutes'),
        ],
      },
    ],
    questions: [
      "I'm a {0} and worked {2} extra on a {1}. What do I get paid for that?",
      'What does a {0} earn on top for coming in on a {1} and doing {2}?',
      'My boss kept me {2} on a {1}. As a {0}, what am I owed?',
      'What overtime is due to a {0} who did {2} on a {1}?',
    ],
  },
  {
    area: 'purchasing',
    name: 'sign-off',
    title: 'Sign-off thresholds',
    line: 'who must approve a purchase and how long it takes, by what is bought, from whom and its price',
    subject: 'Sign-off threshold',
    figures: ['Authoriser desk number', 'Turnaround in minutes'],
    axes: [
      {
        name: 'category',
        letter: 'K',
        ask: 'What are you buying?',
        values: [
          words('stationery, printer toner', 'pens and notebooks, ink cartridges'),
          words('furniture, standing desks', 'sofas, chairs and bookshelves'),
          words('consultancy, legal advice', "a solicitor's opinion, outside experts' time"),
          words('advertising, sponsorship', 'billboard space, radio commercials'),
        ],
      },
      {
        name: 'vendor',
        letter: 'V',
        ask: 'Who is selling?',
        values: [
          words(
            'preferred supplier, framework supplier',
            'firm on our approved list, firm that we have a standing deal with',
          ),
          words('new supplier, first-time supplier', 'firm that we have never used, company that we only just met'),
          words('sole trader, freelancer', 'one-man business, self-employed person'),
          words('charity, university', 'non-profit, college'),
        ],
      },
      {
        name: 'price',
        letter: 'P',
        ask: 'How many euros does it cost?',
        unit: ['euro', 'euros'],
        values: [
          range(1, 499, 'a couple of hundred, less than a hundred'),
          range(500, 4999, 'two grand, about 3k'),
          range(5000, 49999, 'twenty grand, about 12k'),
          range(50000, 900000, 'a quarter of a million, about 80k'),
        ],
      },
    ],
    questions: [
      'I want to buy {0} from a {1} for {2}. Who has to approve it?',
      'A {1} quoted {2} for {0}. Whose permission do I need?',
      'Who says yes to spending {2} on {0} with a {1}?',
      'What sign-off do I need to order {0} from a {1} at {2}?',
    ],
  },
  {
    area: 'it',
    name: 'response-targets',
    title: 'Response targets',
    line: 'how fast IT must answer and fix an incident, by system, kind of trouble and number of users hit',
    subject: 'Response target',
    figures: ['Acknowledgement in seconds', 'Restoration in minutes'],
    axes: [
      {
        name: 'system',
        letter: 'Y',
        ask: 'Which system is it?',
        values: [
          words('web shop, checkout', 'online store, site where customers pay'),
          words('email, calendar', 'inbox, mail server'),
          words('intranet, wiki', 'staff portal, internal knowledge base'),
          words('test environment, sandbox', 'staging server, QA cluster'),
        ],
      },
      {
        name: 'symptom',
        letter: 'F',
        ask: 'What is wrong with it?',
        values: [
          words('offline, unreachable', 'completely dead, not loading at all'),
          words('slow, lagging', 'crawling, taking ages'),
          words('hacked, compromised', 'in the hands of an intruder, hit by ransomware'),
          words('losing data, corrupting files', 'dropping what we save, mangling our records'),
        ],
      },
      {
        name: 'reach',
        letter: 'U',
        ask: 'How many users does it affect?',
        unit: ['user', 'users'],
        values: [
          range(1, 4, 'just me, me and one colleague'),
          range(5, 49, 'a dozen of us, twenty colleagues'),
          range(50, 499, 'a couple of hundred people, eighty colleagues'),
          range(500, 20000, 'thousands of people, two thousand colleagues'),
        ],
      },
    ],
    questions: [
      'The {0} is {1} for {2}. How fast must IT fix it?',
      'Our {0} has been {1} since lunch, which hits {2}. When will somebody get back to us?',
      'How long can we be left waiting when the {0} is {1} and it affects {2}?',
      'What is the response target when the {0} is {1} for {2}?',
    ],
  },
  {
    area: 'facilities',
    name: 'freight',
    title: 'Freight tariffs',
    line: 'what it costs to ship a parcel and how long it takes, by contents, destination and weight',
    subject: 'Freight tariff',
    figures: ['Recharge in EUR', 'Transit in minutes'],
    axes: [
      {
        name: 'goods',
        letter: 'M',
        ask: 'What are you sending?',
        values: [
          words('paperwork, brochures', 'leaflets, printed catalogues'),
          words('glassware, ceramics', 'wine glasses, porcelain mugs'),
          words('lithium batteries, aerosols', 'power banks, spray cans'),
          words('frozen samples, vaccines', 'specimens on dry ice, flu jabs'),
        ],
      },
      {
        name: 'zone',
        letter: 'Z',
        ask: 'Which country is it going to?',
        values: [
          words('France, Belgium, Spain', 'Paris, Madrid'),
          words('Switzerland, Iceland', 'Zurich, Reykjavik'),
          words('Mexico, Brazil', 'Rio de Janeiro, Guadalajara'),
          words('Australia, New Zealand', 'Sydney, Auckland'),
        ],
      },
      {
        name: 'load',
        letter: 'L',
        ask: 'How many kilos does it weigh?',
        unit: ['kilo', 'kilos'],
        values: [
          range(1, 2, '1500 grams, three pounds'),
          range(3, 19, 'twenty pounds, two stone'),
          range(20, 99, 'a hundred pounds, ten stone'),
          range(100, 2000, 'half a tonne, a tonne'),
        ],
      },
    ],
    questions: [
      'I need to ship {2} of {0} to {1}. What will it cost?',
      'How long does a box of {0} weighing {2} take to reach {1}?',
      'A customer in {1} is waiting for {0}, {2} in all. What do we pay to get it there?',
      'What is the freight for {2} of {0} going to {1}?',
    ],
  },
];
