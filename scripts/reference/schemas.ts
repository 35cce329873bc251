import { z } from 'zod';
import { changeSetSchema } from '../../src/change/set/schema.ts';
import { RULES } from '../../src/check/registry.ts';
import { formatSchemas } from '../../src/model/format.ts';
import { frontMatterSchema } from '../../src/model/front-matter.ts';
import { FORMAT } from '../../src/model/paths.ts';
import { questionSchema } from '../../src/model/questions.ts';
import { searchSchemas } from '../../src/model/search-index.ts';
import { settingsSchema } from '../../src/model/settings.ts';
import { editorSchemaOf } from './editor-schema.ts';

/** The same record with each rule as a named key, so that an editor completes rule names. */
function byRule(record: z.ZodRecord, description: string | undefined): z.ZodType {
  const value = record.valueType as z.ZodType;
  const keys = [...RULES.values()].map(({ name, finds }) => [name, value.optional().describe(finds)]);
  return z
    .object(Object.fromEntries(keys))
    .catchall(value)
    .optional()
    .describe(description ?? '');
}

function formatSchema(): object {
  const kinds = Object.entries({ ...formatSchemas, ...searchSchemas }).map(([kind, schema]) => {
    // As input, so that no key is refused: a later version may add keys within one format.
    const { $schema: _, ...definition } = z.toJSONSchema(schema, { io: 'input', target: 'draft-7' });
    return [kind, definition];
  });
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: `Fingerpost map, format ${FORMAT}`,
    description: 'Validates _map/manifest.json. Each other kind of file in _map/ has its schema under definitions.',
    allOf: [{ $ref: '#/definitions/manifest' }],
    definitions: Object.fromEntries(kinds),
  };
}

/** By the name of the file in schemas/. */
export function schemas(): Record<string, object> {
  const { waive } = frontMatterSchema.shape;
  const { checks } = settingsSchema.shape;
  const frontMatter = frontMatterSchema.extend({ waive: byRule(waive.unwrap(), waive.unwrap().description) });
  const settings = settingsSchema.extend({ checks: byRule(checks.unwrap(), checks.description) });
  const questions = z.union([z.array(questionSchema), z.object({ questions: z.array(questionSchema) })]);
  return {
    'front-matter': { title: 'Fingerpost front matter', ...editorSchemaOf(frontMatter) },
    settings: { title: 'fingerpost.yaml', ...editorSchemaOf(settings) },
    questions: { title: 'Fingerpost route tests', ...editorSchemaOf(questions) },
    map: formatSchema(),
    'change-set': z.toJSONSchema(changeSetSchema, { io: 'input', target: 'draft-7' }),
  };
}
