import type { Platform } from '../../platform/module.ts';
import { type Evaluated, thingAnswers } from '../../things/connection.ts';
import type { Connection } from '../contract.ts';
import { serviceConcerns } from './concerns.ts';
import type { Feeds } from './feeds.ts';
import { serviceObserver } from './observer.ts';
import { serviceInventories } from './things.ts';
import { serviceVocabulary } from './vocabulary.ts';

export function serviceAnswers(
  feeds: Feeds,
  { clock, locale }: Pick<Platform, 'clock' | 'locale'>,
): Connection<Evaluated> {
  const inventoryOf = serviceInventories(locale);
  return {
    ...thingAnswers({
      locale,
      known: () => inventoryOf(feeds.known()),
      async current({ signal }) {
        const { monitors, shortfall } = await feeds.survey(signal);
        return { ...(await inventoryOf(monitors, shortfall !== undefined)), shortfall };
      },
    }),
    async concerns(signal) {
      const { monitors, shortfall } = await feeds.survey(signal);
      return { value: serviceConcerns(monitors), shortfall };
    },
    probe: async (signal) => ({ monitors: (await feeds.monitors(signal)).length }),
    vocabulary: serviceVocabulary(feeds),
    observer: serviceObserver(feeds, clock),
  };
}
