import { expect, it } from 'vitest';
import { binary, entity, sensor } from '../../src/demo/data/house.ts';
import { MINUTE } from '../../src/platform/clock.ts';
import { followedLab } from '../changes/support.ts';
import { startLab } from '../support/lab.ts';
import { addWatch, alertsOf, untilStatus } from '../watches/support.ts';
import { begins, expectLines, houseOf } from './ha-support.ts';

const house = () =>
  houseOf({
    rooms: [{ name: 'Den' }, { name: 'Loft' }, { name: 'Porch' }],
    entities: [
      entity('light', 'Den Ceiling', 'on', 'Den'),
      entity('light', 'Den Lamp', 'on', 'Den'),
      entity('light', 'Loft Ceiling', 'on', 'Loft'),
      entity('light', 'Loft Lamp', 'off', 'Loft'),
      entity('light', 'Porch Light', 'off', 'Porch'),
      entity('lock', 'Shed Lock', 'jammed'),
      entity('lock', 'Gate Lock', 'locked'),
      binary('motion', 'Loft Motion', 'on', 'Loft'),
    ],
  });

it('judges each room by its own things', async () =>
  expectLines(await house(), 'ha', {
    'which rooms have no lights on': '1 room has none of its lights on: Porch.',
    "how many rooms don't have any lights on": '1 room has none of its lights on: Porch.',
    'which rooms have all their lights on': '1 room has all of its lights on: Den.',
    'does any room have more than two lights on': 'No. No room has over 2 of its lights on.',
    'is there a room with two lights on': 'Yes. 1 room has at least 2 of its lights on: Den.',
    'is there a light on in every room': 'No. 2 rooms have some of their lights on: Den and Loft. Porch does not.',
    'are lights on in more than two rooms': begins('No. 2 rooms'),
    'did any room have two lights on yesterday': begins("I can't tell"),
    'how many lights are on outside the loft': begins('I can\'t tell: I did not understand "outside"'),
    'which lights are on and not in the den': begins('I can\'t tell: I did not understand "not"'),
    'is the porch light about to come on': begins('I cannot tell that for the future.'),
    'is the den lamp on but not the den ceiling': begins('I can\'t tell: I did not understand "but not"'),
    'if I turn off the den lamp how many lights are on': begins("I can't tell"),
    'if we leave now, is the gate locked': begins('Yes.'),
    'is the den within 2 degrees of the loft': begins('I can\'t tell: I did not understand "within"'),
  }));

it('lists the things that lack a state', async () =>
  expectLines(await house(), 'ha', { 'which locks have no problems': 'Gate Lock is locked.' }));

it('takes "no motion for a while" as how long it has been still', async () => {
  const lab = await house();
  const isStill = async () => (await lab.ask('has there been no motion for 10 minutes')).text;
  lab.ha.set('binary_sensor.loft_motion', 'off');
  await expect.poll(isStill).toMatch(/^No\. Loft Motion is clear/);
  lab.clock.advance(11 * MINUTE);
  await expect.poll(isStill).toMatch(/^Yes\./);
});

it('keeps a request to list a kind of thing at home', async () => {
  const lab = await startLab({ only: ['ha', 'kiwix', 'web'] });
  expect(await lab.ask('list all lights')).toMatchObject({ sourceUsed: 'ha' });
});

it('watches a condition on each room', async () => {
  const lab = await followedLab();
  await addWatch(lab, 'tell me when a room has two lights on');
  await untilStatus(lab, 'CLEAR');
  lab.ha.set('light.living_room_ceiling', 'on');
  await expect.poll(() => alertsOf(lab)).toMatchObject([{ message: expect.stringContaining('Living Room') }]);
});

it('takes "house" in a choice for the thing of that name', async () => {
  const entities = [sensor(undefined, 'House Cistern Level', '80 %'), sensor(undefined, 'Barn Cistern Level', '20 %')];
  await expectLines(await houseOf({ rooms: [], entities }), 'ha', {
    'which cistern is fuller, barn or house': expect.stringMatching(/^House Cistern Level is 80%, the highest/),
  });
});
