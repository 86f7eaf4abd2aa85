import { MINUTE } from '../../platform/clock.ts';
import { SEPARATOR, sentences } from '../../platform/text/phrasing.ts';
import { type Connection, nothingFound } from '../contract.ts';
import type { RankedReply, WebSearch } from './search.ts';

export function webAnswers(web: WebSearch, cacheSeconds: number): Connection<RankedReply> {
  return {
    cacheSeconds,
    probe: (signal) => web.client.probe(signal).then(() => ({})),
    probeHoldsMs: MINUTE,

    ask: async (question) => ({ value: await web.answer(question) }),

    tell({ directAnswers, results, fetched }) {
      const opening = directAnswers[0] ?? (results[0]?.snippet || results[0]?.title);
      if (!opening)
        return nothingFound(`No ${fetched > 0 ? 'sufficiently relevant ' : ''}results found via web search.`);
      const items = results.map(({ title, snippet, url }) => [`**${title}**`, snippet, url].filter(Boolean).join('\n'));
      return {
        text: [...directAnswers, ...items].join(SEPARATOR),
        speech: `From the web: ${sentences(opening)[0]}`,
        results: results.map(({ title, snippet, url }) => ({ title, snippet, url, subject: null })),
      };
    },
  };
}
