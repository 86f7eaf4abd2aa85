import { listOf, plural, speakable } from '../platform/text/phrasing.ts';
import { analyse } from '../platform/text/search-terms.ts';
import { type Claim, type Connection, nothingFound, type Source, type Telling } from '../sources/contract.ts';
import { few } from './cards.ts';
import { examples } from './examples.ts';
import { type Callable, OWN_SOURCE } from './model.ts';
import { intentOf } from './search/thesaurus.ts';
import type { CatalogService } from './service.ts';
import { templateOf } from './templates.ts';

const MOST_TOLD = 4;

const ONLY_OF_APIS = /^(?:apis?|endpoints?|graphql|openapi|swagger|sdk|mutations?|http)$/;
/** Each also has an everyday sense, so two are needed: "the function of the liver" is not about code. */
const ALSO_OF_APIS =
  /^(?:function|method|signature|route|class|package|library|call|rest|request|response|parameter|argument|field|query|schema|subscription|operation|script|client|export|exported|indexed|parse|json|template|body|path|hearthgraph)s?$/;
const API_WORDS = /\b(?:api|endpoints?|graphql|openapi|swagger|mutation|sdk|function|method|signature|route)\b/i;
const ASKS_FOR_ENDPOINT =
  /^\W*(?:which|what|is there an?) (?:\w+ ){0,2}(?:endpoint|api call|api route)s? (?!is\b|are\b|mean)\w/i;
const ASKS_HOW = /^\W*how (?:do|can|would|should) (?:i|we|you)\b/i;
/** Worded like any how-to question, but about what only our subscriptions offer. */
const ASKS_TO_FOLLOW =
  /^\W*(?:how|can|could)\b.{0,30}\b(?:subscribe to|stream|listen (?:to|for)) (?:(?:the|all|new|your|live) )?(?:changes|change (?:feed|events)|alerts|events)(?: (?:live|here|over .{1,20}|from (?:a|my) (?:script|app|client|program)))?\W*$/i;
/** "What is an API" shares our words, and is a question for the library. */
const ASKS_FOR_MEANING = /^\W*(?:what(?: is|'s) an?|what are|define|explain)(?: [\w-]+){1,2}\W*$/i;
const ASKS_WHAT_IS_INDEXED = /^\W*(?:(?:which|what) apis\b|what(?: is|'s) in (?:the|your) (?:api )?catalog)/i;
/** "Which endpoint creates an album in Sonarr" must not be answered from another service's description. */
const NAMES_SERVICE =
  /\b(\w+)(?:'s)? (?:api|endpoint for)\b|\b(?:endpoint|call|route|operation)s? (?:in|on|of) (\w+)|\b(?:in|on) (\w+)\W*$/gi;
const NOT_A_SERVICE = /^(?:rest|http|web|graphql|json|public|same|general|bulk|use|find|time|order|place|off)$/i;
/** "Is the Jellyfin API up" is for its monitor. */
const ASKS_FOR_STATUS =
  /^\W*(?:is|are|was|were|why is)\b.{0,60}\b(?:up|down|running|working|online|offline|responding|slow)\W*$/i;

interface Told {
  callable: Callable;
  isPrerequisite: boolean;
}

interface Answer {
  told: Told[];
  template: string;
  /** Each source, with its size. */
  indexed: string[];
  /** The service that was asked about, if it is not indexed. */
  missing: string | null;
  listing: boolean;
  /** The words of the question that appear nowhere in the first hit's source. */
  unknown: string[];
}

const titleOf = ({ kind, key, signature }: Callable) => (kind === 'GRAPHQL' ? key : signature);

function lineOf({ callable, isPrerequisite }: Told): string {
  const { source, summary, requiredInputs, deprecated } = callable;
  const facts = [
    summary.replace(/(?<=[^.!?…])$/, '.'),
    requiredInputs.length > 0 && `Needs ${few(requiredInputs, 6)}.`,
    deprecated && 'It is deprecated.',
  ].filter(Boolean);
  return `${titleOf(callable)} in ${source}${isPrerequisite ? ', to get an id' : ''}${facts.length > 0 ? ': ' : '.'}${facts.join(' ')}`;
}

function tell({ told, template, indexed, missing, listing, unknown }: Answer): Telling {
  const holdings = `The catalog has ${listOf(indexed, 10)}.`;
  if (listing) return { text: holdings, speech: holdings, results: [] };
  const [first, ...others] = told;
  const lack = missing ? `No API named ${missing} is indexed.` : 'No indexed API has anything for that.';
  // That an API is not indexed is the answer, and no fallback should hide it.
  if (!first)
    return {
      ...nothingFound(`${lack} ${holdings} Add one with: hearthgraph catalog add NAME ADDRESS`),
      empty: !missing,
    };
  const quoted = unknown.map((word) => `"${word}"`);
  const caveat = quoted.length > 0 ? ` That API does not mention ${listOf(quoted, 3)}.` : '';
  const lead = `The closest match is ${lineOf(first)}${caveat}`;
  const example = template === first.callable.signature ? [] : ['', '```', template.replaceAll('```', "'''"), '```'];
  return {
    text: [
      lead,
      ...example,
      ...(others.length > 0 ? ['', 'Also:'] : []),
      ...others.map((each) => `- ${lineOf(each)}`),
    ].join('\n'),
    speech: speakable(lead),
    results: told.map((each) => ({
      title: titleOf(each.callable),
      snippet: lineOf(each),
      url: null,
      subject: { type: 'Callable', id: each.callable.id },
    })),
  };
}

function connect({ store, searcher, indexer }: CatalogService): Connection<Answer> {
  function missingFrom(text: string): string | null {
    if (searcher.namedIn(text).length > 0) return null;
    const names = [...text.matchAll(NAMES_SERVICE)].slice(0, 5).flatMap((found) => found.slice(1).filter(Boolean));
    const isPlainWord = (name: string) =>
      NOT_A_SERVICE.test(name) || analyse(name).every(({ term, stop }) => stop || intentOf(term));
    return names.find((name) => !isPlainWord(name) && !searcher.knows(name)) ?? null;
  }

  return {
    tell,
    probe: async () => ({ sources: store.sources.length }),

    async ask({ text }) {
      await indexer.ready();
      const indexed = store.sources.map(({ name, callableCount }) => `${name} (${plural(callableCount, 'callable')})`);
      const answer = {
        told: [],
        template: '',
        unknown: [],
        indexed,
        missing: missingFrom(text),
        listing: ASKS_WHAT_IS_INDEXED.test(text),
      };
      if (answer.missing || answer.listing || ASKS_FOR_MEANING.test(text)) return { value: answer };
      const [named, another] = searcher.namedIn(text);
      const { nodes } = await searcher.search({
        query: text,
        first: MOST_TOLD,
        source: another ? undefined : named?.name,
      });
      const told = nodes.map(({ callable, prerequisiteOf }) => ({ callable, isPrerequisite: prerequisiteOf !== null }));
      const best = told[0]?.callable;
      return {
        value: {
          ...answer,
          told,
          unknown: best ? searcher.unknownTo(best.source, text) : [],
          template: best ? templateOf(best, store.detail(best.id), store.resolver(best.source)) : '',
        },
      };
    },

    suits: (words) =>
      words.some((word) => ONLY_OF_APIS.test(word)) ||
      new Set(words.filter((word) => ALSO_OF_APIS.test(word))).size > 1,

    claim(text): Claim | undefined {
      if (ASKS_FOR_ENDPOINT.test(text)) return { strength: 0.9, reason: 'It asks for an API operation.' };
      if (ASKS_TO_FOLLOW.test(text)) return { strength: 0.9, reason: 'It asks about our own subscriptions.' };
      const isTechnical = API_WORDS.test(text);
      if ((!isTechnical && !ASKS_HOW.test(text)) || ASKS_FOR_STATUS.test(text)) return undefined;
      const name = /\bhearthgraph\b/i.test(text) ? OWN_SOURCE : searcher.placesIn(text)[0]?.name;
      return name
        ? { strength: isTechnical ? 0.9 : 0.6, reason: `It asks how to use ${name}, which is indexed.` }
        : undefined;
    },
  };
}

export const apisSource = (service: CatalogService): Source => ({
  name: 'apis',
  label: 'API catalog',
  about: 'how to do things through indexed APIs, and through this one',
  heading: 'OPERATIONS FROM INDEXED APIS',
  setup: 'It is always on.',
  private: true,
  fallback: 'kiwix',
  examples,
  connection: connect(service),
});
