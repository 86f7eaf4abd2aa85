import { clausesOf, type Reading } from '../../language/reading.ts';
import { topicOf } from '../../language/talk/weather/clauses.ts';
import { readWeather } from '../../language/talk/weather/reading.ts';
import { TOPICS } from '../../language/talk/weather/vocabulary.ts';
import { FORECAST_SHOWS } from '../../language/words/watching.ts';
import { MINUTE } from '../../platform/clock.ts';
import type { Platform } from '../../platform/module.ts';
import { memoize } from '../../platform/text/memoize.ts';
import { words } from '../../platform/text/words.ts';
import type { Connection } from '../contract.ts';
import type { OpenMeteoClient } from './client.ts';
import { weatherObserver } from './observer.ts';
import { fetchOutlook, type Outlook } from './outlook.ts';
import { endsInRegion } from './regions.ts';
import type { ForecastSettings } from './settings.ts';
import { OutlookWording } from './telling.ts';
import { toMetric, unitsOf } from './units.ts';
import { rangeIn } from './verdicts.ts';

const ADDRESS_STRENGTH = 0.9;
const LIKELY_STRENGTH = 0.7;
const OUTDOORS = /^(?:rain|snow|frost|fog|storm|wind)$/;
const WARMTH = /\b(?:hot|warm|cold|cool|chilly)\b/i;

const PICKS_A_DAY =
  /^(?:which|what)(?:(?: is|'s| will be) the \w+est (?:day|night)| (?:day|night) (?:is|will be) (?:the )?\w+est)(?: this week(?:end)?)?\W*$/i;

const namesTopic = memoize((text) => words(text).some((word) => TOPICS.has(word)));

export function weatherAnswers(
  client: OpenMeteoClient,
  { locale, clock }: Pick<Platform, 'locale' | 'clock'>,
  settings: ForecastSettings,
): Connection<Outlook> {
  function tellerOf(outlook: Outlook): OutlookWording {
    const [asked] = clausesOf(outlook.reading.claim).flatMap(
      (clause) => unitsOf(clause.unit ?? rangeIn(clause)?.unit) ?? [],
    );
    const thresholds = { units: asked ?? locale.units, windy: toMetric(settings.FORECAST_WIND_THRESHOLD_MPH, 'mp/h') };
    return new OutlookWording(outlook, thresholds, settings.FORECAST_PRECIP_THRESHOLD_PCT);
  }

  /** The usual heading says that the weather is the home's, so another place needs its own. */
  const headingOf = ({ reading }: Outlook) =>
    clausesOf(reading.claim).some(({ place }) => place && !client.isHome(place)) ? 'WEATHER FORECAST' : undefined;

  return {
    cacheSeconds: settings.CACHE_TTL_FORECAST_SECONDS,
    probe: (signal) => client.probe(signal).then(() => ({})),
    probeHoldsMs: MINUTE,
    forget: () => client.forget(),
    observer: weatherObserver(client, locale, settings.FORECAST_TEMP_CHANGE_THRESHOLD),
    ask: (question) => fetchOutlook(client, readWeather(question.text, question.now, locale.zone), question),
    tell: (outlook) => ({ ...tellerOf(outlook).tell(), heading: headingOf(outlook) }),

    // A claim of strength 0 only stops a source with no rain gauge from taking the question. A question with an address
    // needs more: its commas would split it, and its place names suggest the library.
    claim(text) {
      const picksDay = PICKS_A_DAY.test(text);
      const hasTopic = picksDay || namesTopic(text);
      if (!hasTopic && !(text.includes(',') && WARMTH.test(text))) return undefined;
      const { unread, claim } = readWeather(text, clock.now(), locale.zone);
      if (unread.length > 0) return undefined;
      const address = clausesOf(claim).find(({ place }) => place?.includes(','))?.place;
      const isWhole = address !== undefined && endsInRegion(address);
      const isAddressed = isWhole || (address !== undefined && /\b(?:weather|forecast)\b/i.test(text));
      if (!hasTopic && !isAddressed) return undefined;
      // "When did it last rain" is worded like a question for the journal or the library.
      const isPast = clausesOf(claim).every((clause) => clause.tense === 'past' && OUTDOORS.test(topicOf(clause)));
      const ranks = picksDay && clausesOf(claim).every((clause) => clause.aggregate && clause.subjects.length > 0);
      const strength = isAddressed ? ADDRESS_STRENGTH : isPast || ranks ? LIKELY_STRENGTH : 0;
      return { strength, isWhole, reason: 'Forecast reads every word of it.' };
    },

    async judge(condition) {
      const { text, now } = condition;
      const reading = (condition.reading as Reading | undefined) ?? readWeather(text, now, locale.zone, true);
      const { value: outlook } = await fetchOutlook(client, reading, condition);
      const wording = tellerOf(outlook);
      const [verdict, evidence] = [wording.verdict(), { ...wording.tell(true), heading: headingOf(outlook) }];
      if (!verdict || !evidence.understood) return { verdict: 'UNKNOWN', understood: null, evidence };
      return { verdict, understood: FORECAST_SHOWS + evidence.understood, evidence, reading };
    },
  };
}
