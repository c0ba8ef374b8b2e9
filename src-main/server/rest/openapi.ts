import * as z from 'zod'
import { checkrideVersion } from '../../system/places.ts'
import type { Route } from './route.ts'
import { errorSchema } from './schemas.ts'

/** A schema that refers to itself does so from the document's root, so it is kept under `components`. */
class Components {
  readonly schemas: Record<string, unknown> = {}

  contentOf(name: string, schema: z.ZodType, io: 'input' | 'output'): object {
    const { $schema, ...described } = z.toJSONSchema(schema, { io })
    const $ref = `#/components/schemas/${name}`
    this.schemas[name] = JSON.parse(JSON.stringify(described).replaceAll('"$ref":"#', `"$ref":"${$ref}`))
    return { 'application/json': { schema: { $ref } } }
  }
}

function parametersOf({ path, query }: Route): object[] {
  const { properties = {}, required = [] } = z.toJSONSchema(query ?? z.object({}), { io: 'input' })
  return [
    ...(path.includes('{id}') ? [{ name: 'id', in: 'path', required: true, schema: { type: 'string' } }] : []),
    ...Object.entries(properties).map(([name, schema]) => ({
      name,
      in: 'query',
      required: required.includes(name),
      schema,
    })),
  ]
}

export function openApiDocument(routes: readonly Route[]): object {
  const components = new Components()
  const refused = {
    description: 'What is wrong, and how to mend it.',
    content: components.contentOf('error', errorSchema, 'output'),
  }
  const paths: Record<string, object> = {}
  for (const route of routes) {
    const { method, path, summary, body, answers, status = 200, open } = route
    const operationId = [method, ...(path.match(/\w+/g) ?? [])].join('_')
    const content =
      answers instanceof z.ZodType
        ? components.contentOf(`${operationId}_response`, answers, 'output')
        : Object.fromEntries(answers.map((type) => [type, {}]))
    const operation = {
      operationId,
      summary,
      parameters: parametersOf(route),
      requestBody: body && { required: true, content: components.contentOf(`${operationId}_body`, body, 'input') },
      responses: { [status]: { description: summary, content }, '4XX': refused },
      security: open ? [] : undefined,
    }
    paths[path] = { ...paths[path], [method]: operation }
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Checkride', version: checkrideVersion() },
    paths,
    security: [{}, { token: [] }],
    components: { schemas: components.schemas, securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
  }
}
