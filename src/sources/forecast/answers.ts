import { MINUTE } from '../../platform/clock.ts';
import type { Locale } from '../../platform/locale.ts';
import { capitalised } from '../../platform/text/phrasing.ts';
import type { Connection, Telling } from '../contract.ts';
import type { OpenMeteoClient } from './client.ts';
import { weatherObserver } from './observer.ts';
import { lookOut, type Outlook } from './outlook.ts';
import type { ForecastSettings } from './settings.ts';
import { toMetric } from './units.ts';
import { type Standards, understanding, verdictOn } from './verdicts.ts';
import { Wording } from './wording.ts';

const REPLIES = { YES: 'Yes.', NO: 'No.', UNKNOWN: 'Maybe.' };
const REACH = 'The forecast reaches only a week ahead';

function excuse({ gap, label }: Outlook): string {
  if (gap === 'rehearsal') return 'Places are not looked up in a self-test.';
  if (gap === 'unread') return `I cannot tell which day "${label}" is. Name a weekday, or a date such as 12 March.`;
  if (gap === 'past') return 'The forecast holds no past weather; it covers now and the week ahead.';
  return gap
    ? `${REACH}, so there is none for ${label.replace(/^in (\d+ [a-z]+)$/, '$1 from now').replace(/^(?:on|in) /, '')}.`
    : `The forecast has no data ${label}.`;
}

export function weatherAnswers(
  client: OpenMeteoClient,
  locale: Locale,
  settings: ForecastSettings,
): Connection<Outlook> {
  const standardsOf = ({ request }: Outlook): Standards => ({
    units: request.units ?? locale.units,
    windy: toMetric(settings.FORECAST_WIND_THRESHOLD_MPH, 'mp/h'),
  });

  function tell(outlook: Outlook, reply = ''): Telling {
    const { request, periods, further, label, gap, several, otherPlace } = outlook;
    const [first] = periods;
    if (!first) return { text: excuse(outlook), speech: excuse(outlook), results: [] };
    const wording = new Wording(outlook.zone, standardsOf(outlook), settings.FORECAST_PRECIP_THRESHOLD_PCT);
    const place = outlook.place && ` in ${outlook.place}`;
    const topics = request.topics.length > 0 ? request.topics.slice(0, 3) : [undefined];
    const sentences = topics.map((topic, at) => {
      const where = at === 0 ? place : '';
      if (several && periods.length <= 3)
        return periods
          .map((each) => wording.sentence(topic ?? 'sun', each, each.label + (each === first ? where : '')))
          .join(' ');
      if (periods.length > 1) return wording.overview(topic, periods, label + where, where);
      return wording.sentence(topic ?? 'sun', first, first.label + where);
    });
    const lead = [reply, ...new Set(sentences), otherPlace ? `Ask about ${otherPlace} separately.` : '']
      .join(' ')
      .trim();
    const results = [...periods, ...further].map((period) => ({
      title: capitalised(period.label.replace(/^on /, '')),
      snippet: wording.summary(period),
      url: null,
      subject: period.dayId ? { type: 'ForecastDay', id: period.dayId } : null,
    }));
    const details = results
      .filter(({ snippet }, at) => at > 0 || !lead.includes(snippet))
      .map(({ title, snippet }) => `${title}: ${snippet}.`);
    // A colon keeps the reply with its reason where only one sentence is spoken.
    const speech = lead.replace(/^(Yes|No|Maybe)\. /, '$1: ').replace(/(?<=\d) in(?=\.)/g, ' inches');
    return { text: [lead, ...details, ...(gap ? [`${REACH}.`] : [])].join('\n'), speech, results };
  }

  return {
    cacheSeconds: settings.CACHE_TTL_FORECAST_SECONDS,
    probe: (signal) => client.probe(signal).then(() => ({})),
    probeHoldsMs: MINUTE,
    forget: () => client.forget(),
    observer: weatherObserver(client, locale, settings.FORECAST_TEMP_CHANGE_THRESHOLD),
    ask: (question) => lookOut(client, question),

    tell(outlook) {
      const { isYesOrNo, isQualified } = outlook.request;
      const verdict = isYesOrNo && !isQualified ? verdictOn(outlook, standardsOf(outlook)) : undefined;
      return tell(outlook, verdict && REPLIES[verdict]);
    },

    async judge(condition) {
      const { value: outlook } = await lookOut(client, condition);
      const understood = understanding(outlook, standardsOf(outlook));
      const verdict = understood === null ? undefined : verdictOn(outlook, standardsOf(outlook));
      return { verdict: verdict ?? 'UNKNOWN', understood, evidence: tell(outlook) };
    },
  };
}
