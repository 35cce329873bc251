// Writes the table of docs/settings.md from the descriptions in src/model/settings.
import { z } from 'zod';
import { settingsSchema } from '../src/model/settings.ts';
import { readFromRoot, writeGenerated } from './reference/write.ts';

type Schema = z.core.JSONSchema.BaseSchema;

const PAGE = 'docs/settings.md';
const TABLE = /(?<=<!-- Generated .* -->\n)[\s\S]*(?=<!-- End of the table -->)/;

function shapeOf(schema: Schema): string {
  if (schema.anyOf) return schema.anyOf.map((option) => shapeOf(option as Schema)).join(' or ');
  if (schema.enum) return schema.enum.map((word) => `\`${word}\``).join(', ');
  if (schema.properties) return `\`{${Object.keys(schema.properties).join(', ')}}\``;
  if (schema.type === 'object') return 'mapping';
  if (schema.type === 'array')
    return (schema.items as Schema).properties ? `list of ${shapeOf(schema.items as Schema)}` : 'list';
  if (schema.type === 'string') return schema.format === 'uri' ? 'URL' : 'text';
  return schema.type === 'boolean' ? 'true or false' : 'number';
}

const rows = Object.entries(z.toJSONSchema(settingsSchema, { io: 'input' }).properties ?? {}).map(([key, value]) => {
  const schema = value as Schema;
  const fallback = schema.default === undefined || typeof schema.default === 'object' ? '' : ` (\`${schema.default}\`)`;
  return `| \`${key}\` | ${shapeOf(schema)}${fallback} | ${schema.description?.replaceAll('|', '\\|')} |`;
});
const table = ['', '| Key | Value (default) | Meaning |', '|---|---|---|', ...rows, '', ''].join('\n');
const page = readFromRoot(PAGE);
if (!TABLE.test(page)) throw new Error(`${PAGE} has lost the comments that mark its table.`);
process.exitCode = writeGenerated({ [PAGE]: page.replace(TABLE, () => table) }, process.argv);
