import { page } from '../example.ts';
import { writtenNodes } from '../lines.ts';
import { type Finding, type Rule, reportLine } from '../rule.ts';

export const longLine: Rule = {
  name: 'long-line',
  severity: 'warning',
  finds: 'A line longer than `max_line` or `max_area_line`.',
  reason:
    'A line is never cut, and every walk through its table pays for all of it. The default is 300 characters for a document and 600 for an area.',
  bad: {
    'fingerpost.yaml': 'max_line: 50\n',
    'leave/annual.md': page(
      'use_when: You are an employee of the company and would like to find out how to book a holiday',
      'Use the calendar.',
    ),
  },
  good: { 'leave/annual.md': page('use_when: You want to book a holiday', 'Use the calendar.') },
  *check(corpus): Iterable<Finding> {
    for (const node of writtenNodes(corpus)) {
      const setting = node.kind === 'area' ? 'max_area_line' : 'max_line';
      const [length, most] = [[...node.line].length, corpus.settings[setting]];
      if (length <= most) continue;
      const hint =
        node.lineSource === 'description'
          ? 'Add a shorter `use_when`; the description can stay as it is.'
          : 'Keep what tells it from its neighbours, and move exact terms to `keywords`.';
      yield reportLine(node, `The line has ${length} characters, and ${setting} is ${most}.`, hint);
    }
  },
};
