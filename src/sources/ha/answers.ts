import { type Clause, clausesOf } from '../../language/reading.ts';
import { MINUTE } from '../../platform/clock.ts';
import type { Platform } from '../../platform/module.ts';
import { thingAnswers } from '../../things/connection.ts';
import type { Evaluated } from '../../things/thing-source.ts';
import type { Connection, Term } from '../contract.ts';
import type { Moment } from '../trail.ts';
import { concernsOf } from './concerns/concerns.ts';
import type { HomeAssistant } from './connection/client.ts';
import { energyReport } from './energy/energy.ts';
import { type EnergySource, mainsOf, metersOf, sourcesOf } from './energy/meters.ts';
import { powerReport } from './energy/power.ts';
import { houseHistory } from './history/history.ts';
import { houseObserver } from './history/observer.ts';
import { guardsAt, houseTrail } from './history/trail.ts';
import { inventoryOf } from './things/inventory.ts';
import { houseVocabulary } from './things/vocabulary.ts';

const NO_TERMS: Term[] = [];

const isOfElectricity = ({ measure, tests }: Clause) =>
  [measure, ...tests.map((test) => 'range' in test && test.measure)].some(
    (each) => each === 'power' || each === 'energy',
  );

export function houseAnswers(
  client: HomeAssistant,
  platform: Pick<Platform, 'clock' | 'locale' | 'log'>,
): Connection<Evaluated> {
  const { locale } = platform;
  let energy: { elapsed: number; sources: EnergySource[] } | undefined;
  const homeAt = async (moment: Moment | undefined, signal: AbortSignal) =>
    (moment?.isOwnTurn && client.known()) || client.home(signal);
  return {
    ...thingAnswers({
      locale,
      history: houseHistory(client, platform.clock),
      known() {
        const home = client.known();
        return home && inventoryOf(client, home);
      },
      async current(question) {
        const home = await homeAt(question.moment, question.signal);
        const inventory = await inventoryOf(client, home, question.moment);
        let sources: EnergySource[] = [];
        inventory.report = async (finding) =>
          powerReport(client, home, finding, sources) ?? energyReport(client, home, finding, sources, question);
        inventory.prepare = async (readings) => {
          if (!readings.some(({ claim }) => clausesOf(claim).some(isOfElectricity))) return;
          // Cached for watches, which are judged at every meter reading. The energy dashboard rarely changes.
          const elapsed = platform.clock.elapsed();
          if (!question.moment || !energy || elapsed - energy.elapsed > 10 * MINUTE)
            energy = { elapsed, sources: await sourcesOf(client, home, question.signal) };
          sources = energy.sources;
          inventory.mains = mainsOf(sources);
          inventory.meters = metersOf(sources);
        };
        return inventory;
      },
    }),
    async probe(signal) {
      const { entities, version } = await client.home(signal);
      return { entities: entities.size, version };
    },
    async concerns(signal, moment) {
      const home = await homeAt(moment, signal);
      const concerns = concernsOf(home, guardsAt(moment, home));
      return { value: concerns.map(({ entity, ...concern }) => ({ ...concern, url: client.linkTo(entity.id) })) };
    },
    vocabulary: () => client.known()?.derived(houseVocabulary) ?? NO_TERMS,
    observer: houseObserver(client, platform),
    trail: houseTrail(client, platform.clock),
  };
}
