export const REPORT_VERSION = 1;

/** What someone who does not use git sends in. It is text, since it must survive a form, an issue and a mail program. */
export interface Report {
  problem: string;
  question?: string;
  asOf?: string;
  /** The ids that the question should lead to. */
  expected: string[];
  read: string[];
  build?: string;
}

const LABELS = {
  problem: 'Problem',
  question: 'Question',
  asOf: 'As of',
  expected: 'Should lead to',
  read: 'Page read',
  build: 'Build',
} as const;

/** Some mail programs and proxies cut an address near 2,000 characters. */
const LINK_LENGTH = 1900;

function formatReport(report: Report): string {
  const lines = Object.entries(LABELS).flatMap(([key, label]) => {
    const values = [report[key as keyof Report] ?? []].flat();
    // These two are worth the sender's filling in.
    const blank = key === 'question' || key === 'expected' ? [''] : [];
    return (values.length > 0 ? values : blank).map((value) => `${label}: ${value.replace(/\s+/g, ' ')}`);
  });
  return [`Fingerpost report, version ${REPORT_VERSION}`, ...lines].join('\n');
}

/** Finds a report anywhere in a text, even quoted in a reply or wrapped by a mail program. */
export function parseReport(text: string): { version: number; report: Report } | undefined {
  const plain = text.replace(/\r\n?/g, '\n').replace(/^[> \t]+/gm, '');
  const [, version, body = ''] = /Fingerpost report, version (\d+)\s*\n(.*)/s.exec(plain) ?? [];
  if (!version) return undefined;
  const labels = Object.values(LABELS).join('|');
  const fields = [...body.matchAll(new RegExp(`^(${labels}):(.*(?:\\n(?!(?:${labels}):).+)*)`, 'gm'))];
  const all = (key: keyof Report): string[] =>
    fields.flatMap(([, label, value = '']) => (label === LABELS[key] && value.replace(/\s+/g, ' ').trim()) || []);
  const [[problem = ''], [question], [asOf], [build]] = [all('problem'), all('question'), all('asOf'), all('build')];
  return {
    version: Number(version),
    report: { problem, question, asOf, expected: all('expected'), read: all('read'), build },
  };
}

/** A link that opens the report, filled in, in the tracker, form or mail program that the settings name. */
export function makeReportLink(destination: string, report: Report, details: string): { url: string; whole: boolean } {
  const title = `Map: ${report.problem.replace(/\s+/g, ' ').slice(0, 70)}`;
  const short = {
    ...report,
    problem: report.problem.slice(0, 300),
    question: report.question?.slice(0, 300),
    read: report.read.slice(-5),
  };
  const urls = [`${formatReport(report)}${details && `\n\n${details}`}`, formatReport(report), formatReport(short)].map(
    (body) => fill(destination, title, body),
  );
  const url = urls.find(({ length }) => length <= LINK_LENGTH) ?? (urls.at(-1) as string);
  return { url, whole: url === urls[0] };
}

function fill(destination: string, title: string, body: string): string {
  // Parentheses too, so that the link survives Markdown.
  const encode = (text: string): string =>
    encodeURIComponent(text.toWellFormed()).replace(/[()']/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  if (destination.includes('{body}'))
    return destination.replaceAll('{title}', encode(title)).replaceAll('{body}', encode(body));
  if (!/^https?:/.test(destination)) {
    return `mailto:${destination.replace(/^mailto:/, '')}?subject=${encode(title)}&body=${encode(body.replaceAll('\n', '\r\n'))}`;
  }
  const [, path = '', query = ''] = /^([^?#]*)\??([^#]*)/.exec(destination) ?? [];
  const [titleKey, bodyKey] = path.includes('/-/issues')
    ? ['issue%5Btitle%5D', 'issue%5Bdescription%5D']
    : ['title', 'body'];
  return `${path.replace(/\/issues\/?$/, '/issues/new')}?${query && `${query}&`}${titleKey}=${encode(title)}&${bodyKey}=${encode(body)}`;
}
