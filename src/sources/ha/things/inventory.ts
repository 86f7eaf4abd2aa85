import { type Clause, mapClauses, statesOf } from '../../../language/reading.ts';
import type { Kind } from '../../../language/words/nouns.ts';
import type { State } from '../../../language/words/states.ts';
import { paced } from '../../../platform/pacing.ts';
import type { Inventory } from '../../../things/inventory.ts';
import { prefer } from '../../../things/selection/select.ts';
import { senseIn } from '../../../things/states.ts';
import type { Status } from '../../../things/status.ts';
import type { Thing } from '../../../things/thing.ts';
import type { Moment } from '../../trail.ts';
import { concernsOf } from '../concerns/concerns.ts';
import type { HomeAssistant } from '../connection/client.ts';
import { totalsIn } from '../energy/balance.ts';
import type { Home } from '../entities/home.ts';
import { climateSensors, measuresAir, namesOtherThanAir } from '../entities/measurements.ts';
import { APPLIANCE, isAbstract, isCalledMains, SUPPLY } from '../entities/roles.ts';
import { entityAt, guardsAt } from '../history/trail.ts';
import type { HomeEntity } from '../model.ts';
import { doubtsAbout } from './doubts.ts';
import { indexHouse, OUTBUILDING } from './house-index.ts';
import { statusOf } from './status.ts';

/** The things in an overview of the whole house. */
const AT_A_GLANCE: Array<[Kind, (status: Status) => unknown]> = [
  ['lock', () => true],
  ['alarm', ({ facts }) => facts.armed !== undefined],
  ['person', () => true],
  ['thermostat', () => true],
  ['light', ({ facts }) => facts.on],
  ['appliance', ({ facts }) => facts.running ?? facts.on],
  ['player', ({ facts }) => facts.playing],
];
/** A binary sensor's "on" means the first of these states that applies to it. */
const WHEN_ON: State[] = ['unlocked', 'open', 'wet', 'detected', 'low', 'charging'];
const MOST_OF_A_KIND = 6;
const ACCESSORY = /\b(hood|light|lamp|fan|extractor)$/i;

const indexOf = (home: Home) => paced(indexHouse(home));

const zonesOf = (home: Home) =>
  [...home.entities.values()].filter(({ domain }) => domain === 'zone' || domain === 'person');

/** The sensors for each room's air: the one that the owner chose, else the room's sensors, else its thermostat. */
function ofAir(home: Home, entities: HomeEntity[], what: 'temperature' | 'humidity'): HomeEntity[] {
  const air = entities.filter((each) => measuresAir(each) && each.domain !== 'water_heater');
  return [...new Set(air.map(({ roomId }) => roomId))].flatMap((roomId) => {
    const here = air.filter((each) => each.roomId === roomId);
    const standing = roomId ? climateSensors(home, home.room(roomId), here, what) : [];
    return standing.length > 0 ? standing : here;
  });
}

/** `meters` are all that the energy dashboard has for its sources, and `mains` their power sensors for the house. */
type HouseInventory = Inventory & { meters: string[]; mains: string[] };

/** The house as the evaluator takes it. */
export async function inventoryOf(client: HomeAssistant, home: Home, moment?: Moment): Promise<HouseInventory> {
  const index = await home.derived(indexOf);
  const linkTo = (id: string) => client.linkTo(id);
  // An entity may be removed while the index is being built.
  const entityOf = ({ id, name }: Thing) => home.entities.get(id) ?? home.gone(id, name);
  const thingsOf = (entities: HomeEntity[]) => entities.flatMap(({ id }) => index.get(id) ?? []);

  const narrow: Inventory['narrow'] = (things, { clause, subject, measure, named }) => {
    const words = subject?.words ?? [];
    if (measure === 'temperature' || measure === 'humidity') {
      if (named || subject?.head) return named ? things : prefer(things, (thing) => measuresAir(entityOf(thing)));
      if (words.some(namesOtherThanAir))
        return prefer(things, (thing) => words.every((word) => index.isCalled(thing, word)));
      const isOutside = (thing: Thing) => thing.places.includes('outside');
      // "Outside" prefers sensors in the open to those in a shed.
      const inTheOpen = () =>
        prefer(
          things.filter(({ name, room }) => !OUTBUILDING.test(`${name} ${room}`)),
          (thing) => index.isCalled(thing, 'outside'),
        );
      const meant =
        words.length > 0
          ? words.join() === 'outside' && !clause.aggregate
            ? inTheOpen()
            : things
          : prefer(
              things,
              (thing) =>
                !isOutside(thing) ||
                (OUTBUILDING.test(thing.room ?? '') && !clause.indoors && clause.byRoom) ||
                (clause.aggregate && !clause.byRoom && !clause.indoors && thing.kinds.includes('sensor')),
            );
      return thingsOf(
        ofAir(
          home,
          prefer(meant, (thing) => !isOutside(thing) || thing.kinds.includes('sensor')).map(entityOf),
          measure,
        ),
      );
    }
    if ((measure === 'power' || measure === 'energy') && !named) {
      const meters = things.filter(({ id, name }) =>
        inventory.mains.length > 0 && measure === 'power' ? inventory.mains.includes(id) : isCalledMains(name),
      );
      const isOfAll = clause.quantifier === 'all' && clause.tests.length === 0 && clause.except.length === 0;
      const isOfLoads =
        clause.aggregate === 'max' ||
        clause.aggregate === 'min' ||
        (clause.quantifier !== 'unsaid' && !isOfAll) ||
        subject?.head ||
        words.length > 0;
      // Adding up the others would count a load twice.
      return isOfLoads || meters.length === 0
        ? prefer(
            things,
            (thing) => !meters.includes(thing) && !inventory.meters.includes(thing.id) && !SUPPLY.test(thing.name),
          )
        : prefer(meters, ({ name }) => !/grid/i.test(name));
    }
    // "The kitchen door" is not the fridge's door, and a phone does not count as a person if people are tracked.
    const isStray = (thing: Thing) =>
      !named &&
      words.length > 1 &&
      thing.kinds[0] === 'door' &&
      APPLIANCE.test(thing.name) &&
      subject?.plurals.length === 0;
    // The oven is not on because its hood or its light is.
    const isAccessory = ({ name }: Thing) => {
      const part =
        (APPLIANCE.test(name) || /\b(?:range|hob|stove|cooktop)\b/i.test(name)) &&
        ACCESSORY.exec(name)?.[1]?.toLowerCase();
      return part && !subject?.head && !words.some((word) => ACCESSORY.test(word));
    };
    const isOfPeople =
      (!measure &&
        clause.tests.length === 0 &&
        words.length > 0 &&
        words.every((word) => index.names.isPerson(word))) ||
      statesOf(clause).some((state) => /^(?:home|away|out)$/.test(state)) ||
      clause.tests.some((test) => 'detail' in test && test.detail === 'location');
    return prefer(
      things.filter((thing) => !isStray(thing) && !(named && isAccessory(thing))),
      ({ kinds }) => !isOfPeople || kinds.includes('person'),
    );
  };

  /** Whoever writes `binary_sensor.front_door is on` means Home Assistant's own "on", which for a door is open. */
  function inOwnStates(clause: Clause): Clause {
    const [subject, another] = clause.subjects;
    const thing = !another && subject?.written.startsWith('binary_sensor.') && index.get(subject.written);
    const facts = thing ? inventory.statusOf(thing).facts : undefined;
    const own = facts && facts.on === undefined && WHEN_ON.find((state) => senseIn({ facts }, state) >= 0);
    if (!own) return clause;
    const tests = clause.tests.map((test) =>
      'state' in test && /^o(?:n|ff)$/.test(test.state)
        ? { state: own, negated: test.negated !== (test.state === 'off') }
        : test,
    );
    return { ...clause, tests };
  }

  const inventory: HouseInventory = {
    label: 'Home Assistant',
    index,
    meters: [],
    mains: [],
    statusOf: (thing) => statusOf(home, entityAt(moment, entityOf(thing)), linkTo),
    narrow,
    restate: (reading) => ({ ...reading, claim: mapClauses(reading.claim, inOwnStates) }),
    totals: (clause, isCost) => totalsIn(home, inventory, clause, isCost),
    doubts: (things, clause, excepted) => doubtsAbout(home, index, things, clause, excepted),
    concerns: (things) =>
      concernsOf(home, guardsAt(moment, home, things?.map(entityOf))).map((concern) => ({
        ...concern,
        url: linkTo(concern.entity.id),
      })),
    glance: (things) =>
      things?.filter(
        (thing) =>
          !thing.background &&
          !thing.members &&
          !isAbstract(entityOf(thing)) &&
          (inventory.statusOf(thing).main !== 'temperature' || measuresAir(entityOf(thing))),
      ) ??
      AT_A_GLANCE.flatMap(([kind, matters]) =>
        index
          .ofKinds([kind])
          .filter((thing) => !thing.background && !thing.members && matters(inventory.statusOf(thing)))
          .slice(0, MOST_OF_A_KIND),
      ),
    get zones() {
      return home
        .all(home.derived(zoneIds))
        .map(({ domain, name, state }) => (domain === 'zone' ? name : state))
        .filter((name) => !/^(?:not_home|un(?:known|available))$/.test(name));
    },
  };
  return inventory;
}

const zoneIds = (home: Home) => zonesOf(home).map(({ id }) => id);
