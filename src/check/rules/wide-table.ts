import { ROOT_ID } from '../../model/id.ts';
import { page } from '../example.ts';
import { listAreas } from '../lines.ts';
import { type Finding, locateKey, type Rule } from '../rule.ts';
import { bytesOfRows, listRows, REPLY_BYTES } from '../table-size.ts';

/** A level more costs a call and a chance of a wrong turn, which a table of up to this many replies does not repay. */
const MOST_REPLIES = 2;

export const wideTable: Rule = {
  name: 'wide-table',
  severity: 'warning',
  finds: 'A table too wide to read.',
  reason:
    'Past `max_rows` rows, or two replies, an agent may choose before it has seen the right row. Smaller tables are left alone: each level added saves tokens but is one more chance of a wrong turn.',
  bad: {
    'fingerpost.yaml': 'max_rows: 2\n',
    'it/index.md': page('title: IT'),
    'it/wifi.md': 'Join the network.\n',
    'it/vpn.md': 'Start the client.\n',
    'it/laptop.md': 'Ask for a repair.\n',
  },
  good: {
    'it/wifi.md': null,
    'it/vpn.md': null,
    'it/network/wifi.md': 'Join the network.\n',
    'it/network/vpn.md': 'Start the client.\n',
  },
  *check(corpus): Iterable<Finding> {
    const { max_rows, tables } = corpus.settings;
    for (const area of listAreas(corpus)) {
      if (area.id === ROOT_ID) continue;
      const own = listRows(corpus, area);
      const shown = tables === 'flat' ? listRows(corpus, area, true) : own;
      const replies = Math.ceil(bytesOfRows(shown) / REPLY_BYTES);
      const wide = own.length > max_rows || bytesOfRows(own) > MOST_REPLIES * REPLY_BYTES;
      // A flat table is long on purpose: folding is advised only where it saves whole replies.
      if (!wide && replies <= MOST_REPLIES) continue;
      const parts = Math.max(2, Math.round(Math.sqrt(own.length)));
      const hint = !wide
        ? `Set \`tables: folded\`, which shows ${own.length} rows here.`
        : own.length > max_rows
          ? `Group them into about ${parts} sub-areas by what readers come for. If they differ only by conditions, declare a decision table.`
          : 'Shorten the longest lines.';
      const size = replies > 1 ? ` and takes about ${replies} replies` : '';
      const message = `The table of \`${area.id}\` has ${shown.length} rows${size}${own.length > max_rows ? `; max_rows is ${max_rows}` : ''}.`;
      yield { ...locateKey(area), message, hint };
    }
  },
};
