import { estimateTokenCount } from 'tokenx';
import { today } from '../../model/day.ts';
import { nodeText } from '../../query/text/node.ts';
import type { Context } from './context.ts';
import { copyOnClick } from './copy.ts';
import { make, makeDialog } from './dom.ts';

/** Shows a node as an agent is given it today. The text comes from the server's own renderer, over the same files. */
export async function showAgentText(id: string, context: Context): Promise<void> {
  const { wording } = context;
  const text = make('pre', { className: 'terminal', tabIndex: 0, dir: 'ltr' });
  const size = make('output');
  const copy = make('button', { type: 'button', className: 'copy' }, wording.say('copy'));
  copyOnClick(copy, wording, async () => text.textContent);
  const head = [make('h2', {}, wording.say('agentView')), size, copy];
  const dialog = makeDialog('drawer', wording.say('agentView'), wording, head, [
    make('p', {}, wording.say('agentNote')),
    text,
  ]);
  dialog.addEventListener('close', () => dialog.remove());
  dialog.showModal();
  try {
    const map = await context.map();
    text.textContent = await nodeText(map, id, {
      date: today(),
      siteUrl: map.manifest.url ?? location.origin + context.base,
    });
    size.textContent = wording.say('tokens', { n: estimateTokenCount(text.textContent) });
  } catch {
    size.textContent = wording.say('loadFailed');
  }
}
