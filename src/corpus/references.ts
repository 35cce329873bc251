import type { KeyPath } from '../markdown/front-matter/positions.ts';
import { addressForAgents } from '../markdown/twin/template.ts';
import type { MapNode, Target } from '../model/corpus.ts';
import type { Severity } from '../model/diagnostic.ts';
import type { Reference } from '../model/format.ts';
import { withAnchor } from '../model/id.ts';
import type { ParsedFile } from '../model/parsed-file.ts';
import { oneLine } from '../text/one-line.ts';
import type { Complain, Entry } from './entries.ts';
import type { Links } from './links.ts';
import type { Names } from './names.ts';

export interface Resolvers {
  names: Names;
  links: Links;
  complain: Complain;
}

const URL_START = /^(https?:\/\/|mailto:|tel:)\S+$/i;
const NOT_IN_BUILD: Reference = { label: 'a page that is not available here' };

/** Resolves what a page's front matter points to: hand-offs, sources, and where its text lives if not here. */
export function resolveReferences(
  entry: Entry,
  file: ParsedFile,
  targets: Target[],
  { names, links, complain }: Resolvers,
): Pick<MapNode, 'handOffs' | 'sources' | 'livesAt'> {
  const report = complain('unknown-reference', file);
  const follow = (given: string, key: KeyPath, severity: Severity | undefined): Reference | undefined => {
    if (links.conceals(entry, given)) return NOT_IN_BUILD;
    if (URL_START.test(given))
      return links.targetOf(entry, given).kind === 'withheld' ? NOT_IN_BUILD : { label: given, url: given };
    const naming = `\`${key[0]}\` names \`${given}\``;
    const found = names.resolve(given, entry);
    if (!found) {
      if (severity) report[severity](key, `${naming}, which is neither an id nor a URL.`, names.suggest(given));
      return undefined;
    }
    const target = links.toEntry(found.entry, found.anchor);
    if (target.kind === 'withheld' && target.reason === 'draft') {
      report.warning(key, `${naming}, which is a draft.`, 'Publish that page, or point to another.');
    } else if (target.kind === 'node' && target.lostAnchor) {
      const message = `\`${target.id}\` has no section \`#${target.lostAnchor}\`.`;
      report.warning(key, message, 'Name one of its headings, or the page alone.');
    } else if (key[0] === 'elsewhere' && found.entry === entry && !found.anchor) {
      report.error(key, 'This hand-off leads back to its own page.', 'Give the id or URL that covers the case.');
    }
    return referenceTo(target);
  };

  const { elsewhere = [], sources = [], redirect_to: redirect } = file.meta;
  const handOffs = elsewhere.flatMap(({ when, go }, index) => {
    const reference = follow(go, ['elsewhere', index, 'go'], 'error');
    return reference ? { when: oneLine(when), go: reference } : [];
  });
  const moved = redirect === undefined ? undefined : (follow(redirect, ['redirect_to'], 'warning') ?? NOT_IN_BUILD);
  const pointer = file.stubLink === undefined ? undefined : targets[file.stubLink];
  // An area's page may well be one link to a page of its own.
  const stub = pointer && (entry.children.length === 0 || pointer.kind !== 'node') ? referenceTo(pointer) : undefined;
  return {
    handOffs: moved ? [{ when: 'anything: this page has moved', go: moved }, ...handOffs] : handOffs,
    // A source may be a person, so only one that looks like a path must lead somewhere.
    sources: sources.map(
      (source, index) =>
        follow(source, ['sources', index], /^\S+\/\S+$/.test(source) ? 'warning' : undefined) ?? {
          label: oneLine(source),
        },
    ),
    livesAt: moved ?? stub,
  };
}

function referenceTo(target: Target | undefined): Reference {
  if (target?.kind === 'node')
    return { label: withAnchor(target.id, target.anchor), id: target.id, anchor: target.anchor };
  const url = addressForAgents(target);
  return url ? { label: oneLine(url), url: oneLine(url) } : NOT_IN_BUILD;
}
