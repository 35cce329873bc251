import { z } from 'zod';
import { ENUM_SYNONYMS, FLAG_WORDS } from '../../src/markdown/front-matter/conform.ts';

type Schema = z.core.JSONSchema.BaseSchema;

/** What YAML makes of a bare value. Fingerpost reads each as the text that was typed. */
const SCALAR: Schema = { anyOf: [{ type: 'string' }, { type: 'number' }, { type: 'boolean' }] };
const NOTHING: Schema = { type: 'null' };

function inAnyCase(words: string[]): Schema {
  const spellings = words.map((word) => word.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`));
  return { type: 'string', pattern: `^(${spellings.join('|')})$` };
}

/**
 * A JSON Schema for a file that people type. It accepts what `parse/conform.ts` accepts (text for a list, `yes`
 * for true, a date in words, an empty key), so that an editor never underlines what builds.
 */
export function editorSchemaOf(schema: z.ZodType): Schema {
  const { $schema, ...tidy } = z.toJSONSchema(schema, { io: 'input', target: 'draft-7' });
  return { $schema, ...loosened(tidy) };
}

function loosened(schema: Schema, optional = false): Schema {
  const { description, default: fallback, ...shape } = schema;
  const forms = [...formsOf(shape), ...(optional ? [NOTHING] : [])].flatMap(
    (form): Schema[] => (form.anyOf as Schema[] | undefined) ?? [form],
  );
  const isBare = (form: Schema): boolean => Object.keys(form).join() === 'type';
  const types = [...new Set(forms.filter(isBare).flatMap(({ type }) => type ?? []))];
  const distinct = [
    ...forms.filter((form) => !isBare(form)),
    ...(types.length > 0 ? [{ type: types } as unknown as Schema] : []),
  ];
  const only = distinct.length === 1 ? distinct[0] : { anyOf: distinct };
  return { ...(description && { description }), ...(fallback !== undefined && { default: fallback }), ...only };
}

function formsOf(schema: Schema): Schema[] {
  if (schema.anyOf) return schema.anyOf.map((option) => loosened(option));
  if (schema.enum) {
    const words = schema.enum.map(String);
    const synonyms = [...ENUM_SYNONYMS].filter(([, word]) => words.includes(word)).map(([synonym]) => synonym);
    return [{ enum: words }, inAnyCase([...words, ...synonyms]), ...(words.includes('off') ? [{ const: false }] : [])];
  }
  switch (schema.type) {
    case 'boolean':
      return [{ type: 'boolean' }, inAnyCase([...FLAG_WORDS.keys()]), { type: 'integer', minimum: 0, maximum: 1 }];
    case 'number':
      return [schema, { type: 'string', pattern: '^[+-]?[0-9_.]+$' }];
    case 'array': {
      const item = loosened(schema.items as Schema);
      return [{ type: 'array', items: item }, item];
    }
    case 'object':
      return [mappingOf(schema), ...(schema.listOfKeys ? [{ type: 'array', items: SCALAR } as Schema] : [])];
    default:
      return schema.format === 'date' ? [{ type: 'string', pattern: '[0-9]{4}' }, { type: 'integer' }] : [SCALAR];
  }
}

/** No key is required or refused, since any may be spelt another way; `check` says what is missing. */
function mappingOf({ properties, additionalProperties, propertyNames }: Schema): Schema {
  const values = typeof additionalProperties === 'object' ? loosened(additionalProperties, true) : undefined;
  const names = typeof propertyNames === 'object' ? propertyNames.enum : undefined;
  const known = Object.entries(properties ?? {}).map(([key, value]) => [key, loosened(value as Schema, true)]);
  const keys = [...known, ...(names ?? []).map((name) => [name, values])];
  return {
    type: 'object',
    ...(keys.length > 0 && { properties: Object.fromEntries(keys) }),
    additionalProperties: values,
  };
}
