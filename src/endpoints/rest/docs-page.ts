import { escapeUTF8 as escaped } from 'entities';
import { type JsonSchema, jsonSchemaOf, parametersOf } from './openapi.ts';
import type { Route } from './route.ts';

const STYLE = `
  :root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
  main { max-width: 56rem; margin: 2rem auto; padding: 0 1rem }
  details { border-top: 1px solid #8885; padding: .6rem 0 }
  summary { cursor: pointer }
  summary > code:first-child { font-weight: 700; margin-right: .75rem }
  h2 { font-size: .85rem; margin: 1rem 0 .25rem }
  pre { margin: 0; padding: .75rem; border-radius: .4rem; background: #8882; white-space: pre-wrap; overflow-wrap: anywhere }`;

/** A schema as a programmer would sketch it. */
function sketch(schema: JsonSchema | boolean | undefined, indent = ''): string {
  if (typeof schema !== 'object') return 'any';
  const { anyOf, properties, additionalProperties: values, required = [], type = 'any' } = schema;
  const choices = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  if (choices) return choices.map((choice) => JSON.stringify(choice)).join(' | ');
  if (anyOf) return anyOf.map((each) => sketch(each, indent)).join(' | ');
  if (type === 'array') return `[${sketch(schema.items as JsonSchema, indent)}]`;
  const fallback = schema.default === undefined ? '' : ` = ${JSON.stringify(schema.default)}`;
  if (type !== 'object') return [type].flat().join(' | ') + fallback;
  if (!properties) return `{ NAME: ${sketch(values, indent)} }`;
  const inner = `${indent}  `;
  const fields = Object.entries(properties).map(
    ([name, field]) => `${inner}${name}${required.includes(name) ? '' : '?'}: ${sketch(field, inner)}`,
  );
  return `{\n${[...fields, ...(values ? [`${inner}…`] : [])].join('\n')}\n${indent}}`;
}

function entryOf(route: Route): string {
  const { method, path, summary, body, reply, sends } = route;
  const parameters = parametersOf(route).map(
    ({ name, required, schema }) => `${name}${required ? '' : '?'}: ${sketch(schema)}`,
  );
  const parts = {
    Parameters: parameters.join('\n'),
    Body: body && sketch(jsonSchemaOf(body, 'input')),
    Reply: sends ?? sketch(jsonSchemaOf(reply, 'output')),
  };
  const shown = Object.entries(parts).map(([title, text]) =>
    text ? `<h2>${title}</h2><pre>${escaped(text)}</pre>` : '',
  );
  const about = escaped(summary).replace(/`(.+?)`/g, '<code>$1</code>');
  return `<details><summary><code>${method} ${escaped(path)}</code> ${about}</summary>${shown.join('')}</details>`;
}

/** The reference as one page, with no script and nothing loaded from anywhere. */
export const docsPageOf = (routes: Route[]) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Hearthgraph REST API</title>
<style>${STYLE}</style>
<main>
<h1>Hearthgraph REST API</h1>
<p>Where keys are set, send one as <code>X-API-Key</code>, as a Bearer token, or in a <code>/k/KEY</code> prefix to the path.
See also <a href="openapi.json">openapi.json</a>, <a href="graphql">the GraphQL explorer</a> and <a href="./">the dashboard</a>.</p>
${routes.map(entryOf).join('\n')}
</main>
</html>`;
