// Writes schema/*.schema.json from the zod schemas: node scripts/write-schemas.ts
import { writeFileSync } from 'node:fs'
import { configJsonSchema, packJsonSchema } from '../src-shared/pack/json-schema.ts'

for (const [name, schema] of Object.entries({ pack: packJsonSchema(), checkride: configJsonSchema() })) {
  writeFileSync(new URL(`../schema/${name}.schema.json`, import.meta.url), `${JSON.stringify(schema, null, 2)}\n`)
}
