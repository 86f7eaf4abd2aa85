import { expect, it } from 'vitest';
import { sensor } from '../../src/demo/data/house.ts';
import { startLab } from '../support/lab.ts';
import { begins, expectLines, houseOf } from './ha-support.ts';

it("takes only the air's humidity for a room's", async () => {
  const lab = await houseOf({
    rooms: ['Carport', 'Study', 'Washroom', 'Loft'].map((name) => ({ name })),
    entities: [
      sensor('distance', 'Van Range', '210 km', 'Carport'),
      sensor('moisture', 'Fern', '90 %', 'Study'),
      sensor('humidity', 'Exhaust Fan Humidity', '74 %', 'Washroom'),
      sensor(undefined, 'Loft RH', '48 %', 'Loft'),
    ],
  });
  await expectLines(lab, 'ha', {
    'how humid is the carport': 'Home Assistant has no humidity readings in Carport.',
    'is the study humidity over 60': expect.stringContaining('no humidity readings'),
    'how humid is the van': expect.not.stringMatching(/^Van Range/),
    'how damp is the fern': expect.stringContaining('90%'),
    'how humid is the loft': 'Loft RH is 48%.',
    'which room is the most humid': begins('Exhaust Fan Humidity (Washroom) is 74%'),
  });
});

it('does not take a shower just had for rain', async () => {
  const lab = await startLab({ only: ['ha', 'forecast'] });
  expect((await lab.ask('just took a shower, is the kitchen light on')).text).toMatch(/^Yes\. Kitchen Light/);
});
