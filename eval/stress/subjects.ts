/* What the revised rules and the ordinary documents are about. */

const split = (text: string): string[] => text.split(', ');

/** Each area, and the things that it looks after. The first five also hold a family and revised rules. */
export const AREAS: { id: string; title: string; things: string[] }[] = Object.entries({
  Travel: 'rail card, travel insurance, business visa, lounge pass, hire car',
  People: 'gym membership, childcare voucher, mentoring place, pension plan, staff discount',
  Purchasing: 'purchase order, supplier account, tender notice, catalogue listing, price agreement',
  IT: 'laptop, VPN token, software licence, shared mailbox, mobile phone',
  Facilities: 'parking permit, locker, door badge, meeting room, bicycle rack',
  Finance: 'corporate card, petty cash float, cost centre, standing order, credit note',
  Legal: 'confidentiality agreement, trade mark, power of attorney, patent filing, company seal',
  Safety: 'first aid kit, fire extinguisher, hard hat, gas detector, defibrillator',
  Marketing: 'exhibition stand, press release, photo shoot, newsletter slot, branded banner',
  Sales: 'demo unit, customer quote, reseller contract, sales territory, trial subscription',
  Laboratory: 'fume hood, microscope, centrifuge, reagent stock, clean room suit',
  Fleet: 'delivery van, fuel card, toll tag, charging cable, dash camera',
  Catering: 'lunch voucher, coffee machine, buffet order, water cooler, vending machine',
  Library: 'journal subscription, book loan, reading desk, standards copy, archive box',
  Security: 'safe key, alarm code, visitor escort, surveillance camera, guard patrol',
  Quality: 'calibration certificate, inspection stamp, reference gauge, control chart, batch release',
  Manufacturing: 'lathe, welding bay, tool crib, paint booth, conveyor belt',
  Warehouse: 'pallet truck, barcode scanner, shelf bay, dock slot, shrink wrapper',
  Research: 'ethics clearance, grant budget, survey panel, prototype board, field notebook',
  Support: 'headset, ticket queue, chat widget, hotline number, help article',
  Data: 'dashboard, database replica, analytics workspace, export job, storage bucket',
  Design: 'drawing tablet, font pack, colour proof, plotter, icon set',
  Events: 'marquee, stage lighting, name tag, guest list, podium',
  Recruiting: 'job advert, interview panel, background check, agency brief, careers stall',
  Energy: 'solar panel, smart meter, backup generator, heat pump, thermostat',
  Grounds: 'lawn mower, garden plot, grit bin, leaf blower, picnic bench',
  Studio: 'microphone, video camera, editing suite, green screen, teleprompter',
  Clinic: 'eye test, hearing check, physiotherapy session, wheelchair, counselling session',
  Community: 'volunteer placement, school visit, donation box, open day, local grant',
  Translation: 'interpreter, glossary, subtitle file, sworn translation, language course',
}).map(([title, things]) => ({ id: title.toLowerCase(), title, things: split(things) }));

/** By area: rules that have been revised, each of which sets one figure. */
export const RULES: Record<string, string[]> = {
  travel: split(
    'mileage rate, taxi limit, baggage allowance, laundry allowance, roaming cap, seat upgrade limit, ferry cabin limit, tipping limit',
  ),
  people: split(
    'referral bonus, relocation grant, long service award, learning budget, wedding gift, standby payment, home office stipend, adoption grant',
  ),
  purchasing: split(
    'hospitality limit, advance payment cap, late delivery penalty, sample budget, deposit limit, restocking fee, auction bid cap, retainer cap',
  ),
  it: split(
    'monitor budget, cloud spending cap, broadband subsidy, bug bounty, keyboard budget, domain name budget, printing quota, app store allowance',
  ),
  facilities: split(
    'lost key fee, plant budget, cleaning surcharge, desk move fee, decoration budget, towing fee, postage limit, shower fee',
  ),
};

export interface Task {
  name: string;
  /** In each, `{}` stands for the thing. */
  title: string;
  line: string;
  /** One question in the document's words, and one in a person's. */
  questions: [string, string];
}

export const TASKS: Task[] = [
  [
    'request',
    'Requesting the {}',
    'you need one and must apply',
    'How do I request a {}?',
    'How can I get hold of a {}?',
  ],
  [
    'renew',
    'Renewing the {}',
    'it is about to expire',
    'How do I renew my {}?',
    'My {} runs out next month. How do I keep it going?',
  ],
  [
    'cancel',
    'Cancelling the {}',
    'you no longer need it',
    'How do I cancel my {}?',
    'I am done with my {}. How do I give it up?',
  ],
  [
    'transfer',
    'Transferring the {}',
    'a colleague takes it over',
    'Can I transfer my {}?',
    'Can I pass my {} on to a teammate?',
  ],
  [
    'fault',
    'Reporting a fault with the {}',
    'it is broken or wrong',
    'Where do I report a fault with the {}?',
    "My {} doesn't work. Who do I tell?",
  ],
  [
    'lost',
    'Replacing a lost {}',
    'it is missing or stolen',
    'How do I replace a lost {}?',
    "I can't find my {} anywhere. What now?",
  ],
  [
    'eligibility',
    'Eligibility for the {}',
    'who may have one',
    'What is the eligibility for a {}?',
    'Do I qualify for a {}?',
  ],
  [
    'costs',
    'Costs of the {}',
    'what it costs and who pays',
    'What are the costs of a {}?',
    'How expensive is a {} for my team?',
  ],
  [
    'audit',
    'Auditing the {}',
    'the yearly inspection is due',
    'How is the {} audited?',
    'Somebody is coming to inspect our {}. How do we prepare?',
  ],
  [
    'records',
    'Keeping records of the {}',
    'how long its papers are retained',
    'Which records do I keep for a {}?',
    'When may I shred the papers about an old {}?',
  ],
  [
    'training',
    'Training for the {}',
    'you must learn to use it',
    'Is there training for the {}?',
    'Can somebody teach me how the {} works?',
  ],
  [
    'appeal',
    'Appealing a decision on the {}',
    'your application was refused',
    'How do I appeal a decision on my {}?',
    'They turned me down for a {}. Can I challenge that?',
  ],
  [
    'sharing',
    'Sharing the {}',
    'several teams use the same one',
    'What are the rules on sharing a {}?',
    'May two teams use one {} together?',
  ],
  [
    'suspend',
    'Suspending the {}',
    'you are away and want a pause',
    'How do I suspend my {}?',
    'Can I put my {} on hold while I am away?',
  ],
].map((parts) => {
  const [name, title, line, plain, personal] = parts as [string, string, string, string, string];
  return { name, title, line, questions: [plain, personal] };
});

/** Once every thing has a page for every task, further pages are local versions of them. */
export const SITES = split('Northgate, Southbank, Eastfield, Westmoor, Harbourside, Hillcrest, Millbrook, Oakridge');

/** Things that sound as if a handbook would cover them, and that this one never does. */
export const ABSENT_THINGS = split(
  'fishing rod, helicopter, piano, tuxedo, beehive, sauna, kayak, telescope, hammock, aquarium, snowmobile, chess set, yurt',
);

export const OFF_TOPIC = [
  'Who won the football last night?',
  'How long should I boil an egg?',
  'What is the tallest mountain in Africa?',
  'Can my dog eat grapes?',
  'Write me a limerick about a walrus.',
  'Is it going to rain in Oslo tomorrow?',
  'What is the square root of 1764?',
  'Which planet has the most moons?',
  'How do I get red wine out of a carpet?',
  'What should I read after Middlemarch?',
  'When do the clocks go back?',
  'Why is my sourdough so flat?',
  'What is the share price today?',
  'How do I tune a ukulele?',
  'Are there good museums in Vienna?',
  'Who painted the Night Watch?',
  'How many calories are in a banana?',
  'What does the chief executive earn?',
  'How do I apply for a mortgage?',
  'Can I vote by post in the next election?',
  'What is the best way to learn to swim?',
  'Is the moon full on Saturday?',
  'How do I prune an apple tree?',
  'Where was the director born?',
  'What time does the cinema open?',
];
