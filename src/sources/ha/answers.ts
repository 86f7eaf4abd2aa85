import { clausesOf } from '../../language/reading.ts';
import type { Platform } from '../../platform/module.ts';
import { type Evaluated, thingAnswers } from '../../things/connection.ts';
import type { Connection, Term } from '../contract.ts';
import { concernsOf } from './attention.ts';
import type { HomeAssistant } from './client.ts';
import { energyReport, mainsOf, withoutMeter } from './energy.ts';
import { inventoryOf } from './inventory.ts';
import { houseObserver } from './observer.ts';
import { houseVocabulary } from './vocabulary.ts';

const NO_TERMS: Term[] = [];

export function houseAnswers(
  client: HomeAssistant,
  platform: Pick<Platform, 'clock' | 'locale' | 'log'>,
): Connection<Evaluated> {
  const { locale } = platform;
  return {
    ...thingAnswers({
      locale,
      known() {
        const home = client.known();
        return home && inventoryOf(client, home);
      },
      async current(question) {
        const home = await client.home(question.signal);
        const inventory = await inventoryOf(client, home);
        inventory.report = async (finding) =>
          withoutMeter(finding, inventory.mains) ?? energyReport(client, home, finding, question, locale.zone);
        inventory.prepare = async (readings) => {
          const asksForMains = readings.some(({ claim }) =>
            clausesOf(claim).some(
              ({ measure, tests }) =>
                measure === 'power' || tests.some((test) => 'range' in test && test.measure === 'power'),
            ),
          );
          if (asksForMains) inventory.mains = await mainsOf(client, home, question.signal);
        };
        return inventory;
      },
    }),
    async probe(signal) {
      const { entities, version } = await client.home(signal);
      return { entities: entities.size, version };
    },
    async concerns(signal) {
      const concerns = concernsOf(await client.home(signal));
      return { value: concerns.map(({ entity, ...concern }) => ({ ...concern, url: client.linkTo(entity.id) })) };
    },
    vocabulary: () => client.known()?.derived(houseVocabulary) ?? NO_TERMS,
    observer: houseObserver(client, platform),
  };
}
