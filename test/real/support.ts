import { expect } from 'vitest';
import { startLab } from '../support/lab.ts';

export const realClock = { now: Date.now, elapsed: () => performance.now() };

/** A server with one real collection. `answers` checks the opening of each question's answer. */
export async function startCollection(source, settings) {
  const lab = await startLab({ only: [], clock: realClock, settings });
  const answers = async (rows) => {
    for (const [question, opening] of rows)
      expect.soft((await lab.ask(question, { source })).text.slice(0, opening.length), question).toBe(opening);
  };
  return Object.assign(lab, { answers });
}

/** Calls a JSON API as its owner would, to set the scene. */
export const apiAt = (base, headers) => async (method, path, body) => {
  const isForm = body instanceof FormData;
  const reply = await fetch(base + path, {
    method,
    headers: isForm ? headers : { ...headers, 'content-type': 'application/json' },
    body: isForm ? body : JSON.stringify(body),
  });
  const text = await reply.text();
  if (!reply.ok) throw new Error(`${method} ${path}: HTTP ${reply.status} ${text.slice(0, 300)}`);
  return text && JSON.parse(text);
};
