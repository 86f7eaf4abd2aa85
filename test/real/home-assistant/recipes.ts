import { readFileSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import { parse } from 'yaml';
import { StandIn } from '../../../src/demo/stand-in.ts';
import { packagePath } from '../../../src/platform/package.ts';

const manual = readFileSync(packagePath('docs/clients.md'), 'utf8');

/** The manual's YAML block that opens with this key, with `url` for our keyed address. */
export const recipe = (key, url = '') =>
  parse(new RegExp(`\`\`\`yaml\n(${key}:.*?)\`\`\``, 's').exec(manual)[1].replace('http://nas:8888/k/KEY', url));

/** An Ollama whose model passes what it hears to our tool as arguments, and says what the tool returned. */
export async function relayModel() {
  const model = new StandIn(({ path, body }) => {
    if (path === '/api/tags') return { body: { models: [{ model: 'relay:latest' }] } };
    const { messages, tools } = JSON.parse(body);
    model.tools = tools.map((tool) => tool.function);
    const { role, content } = messages.at(-1);
    const search = model.tools.find((tool) => tool.name.endsWith('search')).name;
    const reply =
      role === 'tool' ? { content } : { tool_calls: [{ function: { name: search, arguments: JSON.parse(content) } }] };
    return { body: { message: { role: 'assistant', ...reply }, done: true } };
  });
  await model.start();
  onTestFinished(() => model.close());
  return model;
}
