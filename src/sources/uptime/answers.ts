import type { Platform } from '../../platform/module.ts';
import { thingAnswers } from '../../things/connection.ts';
import type { Evaluated } from '../../things/thing-source.ts';
import type { Connection } from '../contract.ts';
import type { Moment } from '../trail.ts';
import { serviceConcerns } from './concerns.ts';
import type { CombinedFeed, MonitorList } from './feeds.ts';
import { serviceObserver } from './observer.ts';
import { serviceInventories } from './things.ts';
import { monitorAt, serviceTrail } from './trail.ts';
import { serviceVocabulary } from './vocabulary.ts';

export function serviceAnswers(
  feeds: CombinedFeed,
  { clock, locale }: Pick<Platform, 'clock' | 'locale'>,
): Connection<Evaluated> {
  const inventoryOf = serviceInventories(locale, clock);
  const surveyAt = async (moment: Moment | undefined, signal: AbortSignal) =>
    feeds.survey(signal).catch((error): MonitorList => {
      if (moment?.isOwnTurn) return { monitors: feeds.known() };
      throw error;
    });
  return {
    ...thingAnswers({
      locale,
      known: () => inventoryOf(feeds.known()),
      history: (request, signal) => feeds.history(request, signal),
      async current({ signal, moment }) {
        const { monitors, shortfall } = await surveyAt(moment, signal);
        return { ...(await inventoryOf(monitors, shortfall !== undefined, moment)), shortfall };
      },
    }),
    async concerns(signal, moment) {
      const { monitors, shortfall } = await surveyAt(moment, signal);
      return { value: serviceConcerns(monitors.map((monitor) => monitorAt(moment, monitor))), shortfall };
    },
    probe: async (signal) => ({ monitors: (await feeds.monitors(signal)).length }),
    vocabulary: serviceVocabulary(feeds),
    observer: serviceObserver(feeds, clock),
    trail: serviceTrail(feeds),
  };
}
