import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { prepareMap } from '../../build/prepare.ts';
import { folderOf } from '../../testing/fixtures.ts';
import { openSite } from '../open-site.ts';
import { previewEdit } from './preview.ts';

test('an edit to a body is previewed as a full load would show it, and any other edit is not previewed', async () => {
  const dir = folderOf({ 'a/one.md': '# One\n\nOld.', 'a/two.md': '# Two' });
  const load = async () => openSite((await prepareMap(dir)).prepared);
  const site = await load();
  const edit = (text) => {
    writeFileSync(join(dir, 'a/one.md'), text);
    return previewEdit(site, 'a/one.md');
  };
  const preview = await edit('# One\n\n## New\n\nSee [two](two.md).');
  expect(preview.body('a/one').html).toContain('<a href="/a/two/">two</a>');
  expect(preview.body('a/one')).toEqual((await load()).body('a/one'));
  expect(await edit('---\ndraft: true\n---\n# One')).toBeUndefined();
  expect(await previewEdit(site, 'a/new.md')).toBeUndefined();
});
