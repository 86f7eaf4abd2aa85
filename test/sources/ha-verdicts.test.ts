import fc from 'fast-check';
import { expect, it } from 'vitest';
import { binary, entity, sensor } from '../../src/demo/data/house.ts';
import { startPlanningLab } from '../search/support.ts';
import { startLab } from '../support/lab.ts';
import { begins, expectLines, houseOf, untidyHouse, verdictOn, verdictsOn } from './ha-support.ts';

it('judges subject, negation, quantity, number and unit', async () => {
  const table = {
    'the front door is locked': 'YES',
    'the doors are locked': 'NO',
    'the back door is unlocked': 'YES',
    "the front door isn't locked": 'NO',
    'the front and back doors are locked': 'NO',
    'any door is unlocked': 'YES',
    'no windows are open': 'NO',
    'no doors are open': 'YES',
    'any door or window is open': 'YES',
    'the office is over 25 degrees': 'NO',
    'the office is above 70 °F': 'YES',
    'the bedroom is under twenty degrees': 'YES',
    'it is below freezing in the garden': 'NO',
    'the power is over 0.5 kW': 'YES',
    'any battery is below 15%': 'YES',
    'nobody is home': 'NO',
    'Sam is away': 'YES',
    'everyone is home': 'NO',
    'the smoke alarm goes off': 'NO',
    'there is a leak': 'NO',
    'the garden lights are off': 'UNKNOWN',
    'the office is too warm': 'UNKNOWN',
    'the front door is purple': 'UNKNOWN',
    'the shed door is locked': 'UNKNOWN',
    'the office temperature is over 30 watts': 'UNKNOWN',
    'the windows are open': 'UNKNOWN',
  };
  expect(await verdictsOn(await startLab({ only: ['ha'] }), table)).toEqual(table);
});

it('never takes a jammed or silent thing for a safe one', async () => {
  const table = {
    'the doors are locked': 'NO',
    'the front door is locked': 'NO',
    'the side door is locked': 'UNKNOWN',
    'the side door is not unlocked': 'UNKNOWN',
    'the windows are closed': 'UNKNOWN',
    'no window is open': 'UNKNOWN',
    'the nursery is under 90 degrees': 'UNKNOWN',
    'the den is over 19 °C': 'YES',
  };
  expect(await verdictsOn(await houseOf(untidyHouse()), table)).toEqual(table);
});

const COVERED = {
  lock: {
    make: (name) => entity('lock', `${name} Door Lock`, 'locked'),
    states: ['locked', 'locked', 'unlocked', 'jammed'],
    claims: [
      'the doors are locked',
      'no door is unlocked',
      'the north and south doors are locked',
      'the doors are not locked',
    ],
    witnessed: ['any door is unlocked', 'unlocked'],
  },
  window: {
    make: (name) => binary('window', `${name} Window`, 'off'),
    states: ['off', 'off', 'on'],
    claims: [
      'all the windows are closed',
      'no windows are open',
      'the windows are not open',
      'the windows are open',
      'fewer than 2 windows are open',
    ],
    witnessed: ['any window is open', 'on'],
  },
  thermometer: {
    make: (name) => sensor('temperature', `${name} Thermometer`, '20 °C', 'Studio'),
    states: ['18', '18', '30'],
    claims: [
      'the studio is under 25 degrees',
      'the studio is not over 25 degrees',
      'the studio temperature is above 10 °C',
    ],
    witnessed: ['any thermometer is over 25 degrees', '30'],
  },
};

it.each(Object.keys(COVERED))('gives no YES while a %s that the condition covers has no reading', async (sort) => {
  const { make, states, claims, witnessed } = COVERED[sort];
  const entities = ['North', 'South'].map(make);
  const lab = await houseOf({ rooms: [{ name: 'Studio' }], entities });
  const anyState = fc.constantFrom(...states, 'unavailable', 'unknown');
  let yeses = 0;
  const property = fc.asyncProperty(fc.tuple(anyState, anyState), async (chosen) => {
    for (const [index, { id }] of entities.entries()) lab.ha.set(id, chosen[index]);
    const seen = async () =>
      (await lab.data('{ homeEntities { nodes { state } } }')).homeEntities.nodes.map(({ state }) => state);
    await expect.poll(seen).toEqual(chosen);
    const silent = entities.filter((_, index) => /^un(available|known)$/.test(chosen[index]));
    for (const claim of claims) {
      if ((await verdictOn(lab, claim)) !== 'YES') continue;
      expect(silent, claim).toEqual([]);
      yeses++;
    }
    const { verdict, text } = await lab.ask(`if ${witnessed[0]}, tell me`);
    expect(verdict === 'YES').toBe(chosen.includes(witnessed[1]));
    for (const { name } of silent) expect(text).toContain(name);
  });
  await fc.assert(property, { seed: 7, numRuns: 25 });
  expect(yeses).toBeGreaterThan(0);
});

it('takes neither a difference nor an hour of the day for a plain reading', async () => {
  const table = {
    'the office is at least 10 degrees warmer than the bedroom': 'NO',
    'the office is over 20 degrees and warmer than the bedroom': 'UNKNOWN',
    'the outdoor temperature is 10 degrees above freezing': 'UNKNOWN',
    'the garage door is closed between 10 and 6': 'UNKNOWN',
    'the kitchen light is on from 10pm to 6am': 'UNKNOWN',
    'the office temperature is between 25 and 20': 'YES',
    'the blinds are open over 50%': 'YES',
  };
  expect(await verdictsOn(await startLab({ only: ['ha'] }), table)).toEqual(table);
});

it('refuses a condition that is limited to some hours, and names those words', async () => {
  const lab = await startPlanningLab();
  expect(await lab.judge('the garage door is open between 10 and 6')).toMatchObject({
    understood: null,
    reason: 'I cannot tell that for "between 10 and 6". This is how it is now. Garage Door is closed.',
  });
});

it('calls nothing safe whose lock is undone or whose battery is low', async () => {
  await expectLines(await startLab({ only: ['ha'] }), 'ha', {
    'is the back door safe': 'No. Back Door Lock is unlocked.',
    'is the back door not secure': begins('Yes. Back Door Lock is unlocked.'),
    'are all but one of the doors locked':
      'I can\'t tell: I did not understand "but" and "one of". What I can say is that Front Door Lock is locked and Back Door Lock is unlocked.',
    'is the front door safe': begins('Yes.'),
    'is the back door open or unlocked': begins('Yes. Back Door Lock is unlocked.'),
    'is the smoke alarm ok': 'No. Hallway Smoke Alarm is clear. But Hallway Smoke Alarm Battery is 12% (low).',
    'is the smoke alarm working': 'Yes. Hallway Smoke Alarm is clear. But Hallway Smoke Alarm Battery is 12% (low).',
    'will the front door be locked tonight':
      'I cannot tell that for "tonight". This is how it is now. Front Door Lock is locked.',
  });
});
