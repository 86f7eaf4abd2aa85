// Infers, from a description's structure alone, which ids an operation needs and which operations yield them.

import type { Json } from '../../formats/openapi/json.ts';
import type { Entry, HttpDetail } from '../model.ts';
import { flatten, propertiesOf, type Resolve, requiredOf } from '../schemas.ts';
import { type Need, PER_ID_NEEDED, type Provider, type Traits, type Way } from '../search/pack.ts';
import { partsOf } from '../search/terms.ts';
import { successOf, valuesOf } from './openapi.ts';

const ID_WORDS = new Set(partsOf('id uuid guid uri urn slug key'));
const SELF_WORDS = new Set(partsOf('me my self myself whoami'));
const SEARCH_WORDS = new Set(partsOf('search find lookup query autocomplete'));
const FILLER = new Set(
  partsOf('api rest dto response object model result simplified simple base list all paging paged info'),
);
const FREE_TEXT = /^(q|query|search|search_?(term|text|query|string)|term|text|keywords?)$/i;
const MOST_PROVIDERS = 24;

interface Input {
  name: string;
  required: boolean;
  description: string;
  schema: Json;
}

interface Operation {
  method: string;
  /** The words of each fixed segment. A placeholder is its name. */
  segments: Array<string[] | string>;
  words: string[];
  inputs: Input[];
  http: HttpDetail;
  summary: string[];
}

const nounOf = (words: string[]) => words.findLast((word) => !FILLER.has(word) && !/^v?\d+$/.test(word));

function operationOf({ outline, detail }: Entry, resolve: Resolve): Operation | undefined {
  const { http } = detail;
  if (!http) return undefined;
  const segments = (outline.path ?? '')
    .split('/')
    .flatMap((part) => (part ? [/\{([^{}]+)\}/.exec(part)?.[1] ?? partsOf(part)] : []));
  const body = flatten(http.body?.schema, resolve);
  const fields = propertiesOf(body).map(([name, schema]) => ({
    name,
    schema,
    required: requiredOf(body).includes(name),
    description: schema.description ?? '',
  }));
  return {
    method: outline.method ?? '',
    segments,
    words: segments.filter((segment) => typeof segment !== 'string').flat(),
    inputs: [...http.parameters.filter((each) => each.in === 'query'), ...fields],
    http,
    summary: partsOf(outline.summary),
  };
}

/** The thing that each placeholder of a path stands for: `{albumId}`, or `{id}` after `albums`. */
function thingsInPath({ segments }: Operation): string[] {
  return segments.flatMap((segment, index) => {
    if (typeof segment !== 'string') return [];
    const words = partsOf(segment);
    const before = segments[index - 1];
    if (!ID_WORDS.has(words.at(-1) ?? '') && !/name$/i.test(segment)) return [];
    return nounOf(words.slice(0, -1)) ?? (Array.isArray(before) ? nounOf(before) : undefined) ?? [];
  });
}

function needsOf(operation: Operation, things: Set<string>, resolve: Resolve): Need[] {
  const needs = new Map(thingsInPath(operation).map((thing) => [thing, 1]));
  const inPath = new Set(needs.keys());
  const known = (words: string[]) => [...new Set(words)].filter((word) => things.has(word) && !inPath.has(word));
  for (const { name, required, description, schema } of operation.inputs) {
    const words = partsOf(name);
    const takesIds = ID_WORDS.has(words.at(-1) ?? '') || (required && /\b(IDs?|URIs?)\b/.test(description));
    const listsThings = schema.items && things.has(words.at(-1) ?? '') && operation.method !== 'GET';
    // An optional id of a read is a filter. That of a write is often its object, given in one of several ways.
    if (!(takesIds || listsThings) || (!required && operation.method === 'GET')) continue;
    const named = known(words);
    const isBare = words.length === 1;
    if (named.length === 0 && !isBare && !required && !/^ur[in]$/.test(words.at(-1) ?? '')) continue;
    const choices = operation.inputs.flatMap((input) => (input.required ? valuesOf(input.schema, resolve) : []));
    const clues = [
      named,
      isBare ? known(operation.words.slice(-1)) : [],
      known(choices.flatMap(partsOf)),
      known(partsOf(description)),
    ];
    const meant = clues.find((clue) => clue.length > 0) ?? [];
    for (const thing of meant.slice(0, 2)) needs.set(thing, Math.max(needs.get(thing) ?? 0, required ? 0.9 : 0.6));
  }
  return [...needs].map(([thing, weight]) => ({ thing, weight }));
}

/** The names under which a response holds lists. */
function listedIn(schema: unknown, resolve: Resolve, names: string[] = [], depth = 0): string[] {
  const flat = flatten(schema, resolve);
  if (flat.items) {
    const item = flatten(flat.items, resolve);
    const kinds = [item, ...(item.oneOf ?? []).map((each: Json) => flatten(each, resolve))].map(
      ({ title = '' }) => title,
    );
    return ['', ...[...names, ...kinds].flatMap((name) => nounOf(partsOf(name)) ?? [])];
  }
  // A thing with an id of its own is one record, however many lists it holds.
  const isRecord = propertiesOf(flat).some(([name]) => /^id$/i.test(name)) && propertiesOf(flat).length > 5;
  if (depth > 1 || isRecord) return [];
  return propertiesOf(flat).flatMap(([name, each]) => listedIn(each, resolve, [...names, name], depth + 1));
}

const searches = ({ method, words, inputs }: Operation) =>
  (method === 'GET' || method === 'POST') &&
  (words.some((word) => SEARCH_WORDS.has(word)) ||
    (method === 'GET' && inputs.some(({ name, required }) => required && FREE_TEXT.test(name))));

const isOwn = ({ words, summary }: Operation) =>
  words.some((word) => SELF_WORDS.has(word)) || / (current|authent|logged in) user /.test(` ${summary.join(' ')} `);

function yieldsOf(operation: Operation, things: Set<string>, resolve: Resolve): Array<[string, Way, number]> {
  const { method, segments, words, inputs, http, summary } = operation;
  const last = segments.at(-1);
  const noun = Array.isArray(last) ? nounOf(words) : undefined;
  if (method !== 'GET' && !searches(operation)) return [];
  const inPath = thingsInPath(operation);
  const listed = listedIn(successOf(http), resolve);
  // Of two ways to a thing, the one with the shorter path is the more general.
  const ease = PER_ID_NEEDED ** inPath.length * 0.93 ** Math.max(0, words.length - 2);
  if (searches(operation)) {
    const offered = inputs
      .filter(({ name }) => /type|kind|entit/i.test(name))
      .flatMap(({ schema }) => valuesOf(schema, resolve));
    const takesText = inputs.some(({ name }) => FREE_TEXT.test(name));
    const named = words.filter((word) => things.has(word));
    const found = named.length > 0 ? named : [...listed, ...offered.flatMap(partsOf), ...summary];
    return found.map((thing) => [
      thing,
      'search',
      ease * (named.length > 0 || words.length < 2 ? 1 : 0.8) * (takesText ? 1 : 0.5),
    ]);
  }
  if (noun && (SELF_WORDS.has(noun) || noun === 'current') && inPath.length === 0) {
    const named = [...words, ...summary].filter((word) => things.has(word));
    return (named.length > 0 ? named : ['user']).map((thing) => [thing, 'current', 1]);
  }
  const way = isOwn(operation) ? 'own' : 'list';
  const isList = listed.length > 0 || !successOf(http);
  const evidence: Array<[string | undefined, number]> = [
    [noun, isList ? 0.85 : 0.4],
    ...listed.map((thing): [string, number] => [thing, 0.55]),
    ...(isList && noun && !things.has(noun) ? words.slice(0, 1) : []).map((thing): [string, number] => [thing, 0.4]),
  ];
  return evidence.flatMap(([thing, strength]) =>
    thing && !inPath.includes(thing) ? [[thing, way, strength * ease]] : [],
  );
}

export type Links = Pick<Traits, 'needs' | 'own' | 'searches'>;

export function inferLinks(entries: Entry[], resolve: Resolve) {
  const operations = entries.map((entry) => operationOf(entry, resolve));
  const things = new Set(operations.flatMap((operation) => (operation ? thingsInPath(operation) : [])));
  for (const { name } of operations.flatMap((operation) => operation?.inputs ?? [])) {
    const [thing, suffix, ...more] = partsOf(name);
    if (thing && suffix === 'id' && more.length === 0) things.add(thing);
  }
  const providers = new Map<string, Provider[]>([...things].map((thing) => [thing, []]));
  const links = operations.map((operation, at): Links => {
    if (!operation) return { needs: [], own: false, searches: false };
    for (const [thing, way, strength] of yieldsOf(operation, things, resolve)) {
      const known = providers.get(thing);
      if (known?.at(-1)?.at !== at)
        known?.push({ at, way, strength: strength * (entries[at]?.outline.deprecated ? 0.5 : 1) });
    }
    return { needs: needsOf(operation, things, resolve), own: isOwn(operation), searches: searches(operation) };
  });
  for (const list of providers.values()) list.sort((a, b) => b.strength - a.strength).splice(MOST_PROVIDERS);
  return { links, providers };
}
