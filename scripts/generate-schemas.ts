// Writes schemas/*.schema.json from the zod schemas that Fingerpost itself reads by.
import { schemas } from './reference/schemas.ts';
import { writeGenerated } from './reference/write.ts';

const files = Object.entries(schemas()).map(([name, schema]) => [
  `schemas/${name}.schema.json`,
  `${JSON.stringify(schema, null, 2)}\n`,
]);
process.exitCode = writeGenerated(Object.fromEntries(files), process.argv);
