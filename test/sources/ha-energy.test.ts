import { expect, it } from 'vitest';
import { sensor } from '../../src/demo/data/house.ts';
import { begins, expectLines, houseOf, verdictsOn } from './ha-support.ts';

const GRID = {
  type: 'grid',
  stat_energy_from: 'sensor.in',
  stat_energy_to: 'sensor.out',
  stat_rate: 'sensor.mains_power',
};
const SOLAR = { type: 'solar', stat_energy_from: 'sensor.made', stat_rate: 'sensor.roof_power' };

const sunnyHouse = (sources, rates = {}, more = []) =>
  houseOf({
    rooms: [],
    entities: [
      sensor('power', 'Mains Power', '-1800 W'),
      sensor('power', 'Roof Power', '4.3 kW'),
      sensor('power', 'Kettle Power', '2000 W'),
      sensor('power', 'Fridge Power', '90 W'),
      ...more,
    ],
    energy: { sources, rates },
  });

const expectVerdicts = async (lab, table) => expect(await verdictsOn(lab, table)).toEqual(table);

it("adds solar to the grid's power for the house's, and ranks neither among the loads", async () => {
  const lab = await sunnyHouse([GRID, SOLAR]);
  await expectLines(lab, 'ha', {
    'how much power is the house using':
      'The house is using 2500 W: solar makes 4300 W and 1800 W goes back to the grid.',
    'what uses the most power': expect.stringMatching(/^[^.]*Kettle Power/),
  });
  await expectVerdicts(lab, { 'we are using more than 2 kW': 'YES', 'power usage is under 1000 W': 'NO' });
  lab.ha.set('sensor.roof_power', 'unavailable');
  await expect
    .poll(() => verdictsOn(lab, { 'power usage is under 1000 W': 0 }))
    .toEqual({ 'power usage is under 1000 W': 'UNKNOWN' });
});

it("does not give the grid's power for the house's when solar has no sensor, and prefers the house's own meter", async () => {
  const lab = await sunnyHouse([GRID, { ...SOLAR, stat_rate: undefined }]);
  await expectLines(lab, 'ha', { 'how much power am I using': begins("I can't tell what the house uses") });
  await expectVerdicts(lab, { 'power usage is under 1000 W': 'UNKNOWN' });
  const own = { type: 'home', stat_energy_to: 'sensor.used', stat_rate: 'sensor.panel_power' };
  const metered = await sunnyHouse([GRID, SOLAR, own], { 'sensor.used': 2, 'sensor.in': 1 }, [
    sensor('power', 'Panel Power', '2450 W'),
  ]);
  await expectLines(metered, 'ha', {
    'how much power am I using': 'Panel Power is 2450 W.',
    'how much energy did we use today': 'The house used 20 kWh today.',
  });
});

it('counts a battery that is metered by direction', async () => {
  const battery = { type: 'battery', stat_energy_to_home: 'sensor.given', stat_energy_from_grid: 'sensor.charged' };
  const lab = await sunnyHouse([{ type: 'grid', stat_energy_from: 'sensor.in' }, battery], {
    'sensor.in': 1,
    'sensor.given': 0.5,
    'sensor.charged': 0.2,
  });
  await expectLines(lab, 'ha', { 'how much energy did we use today': 'The house used 13 kWh today.' });
});

it('uses imported statistics, which are hourly and late, and gives no firm No on a short total', async () => {
  const sources = [{ type: 'grid', stat_energy_from: 'utility:used' }];
  const energy = { sources, rates: { 'utility:used': 1 }, importedUntil: Date.parse('2027-03-09T06:00:00Z') };
  const lab = await houseOf({ rooms: [], entities: [], energy, config: { time_zone: 'Europe/London' } });
  const late = 'The grid meter is recorded only up to yesterday 6:00 am.';
  await expectLines(lab, 'ha', {
    'how much energy did we use on Monday': 'The house used 24 kWh on Monday.',
    'how much energy did we use last month': 'The house used 672 kWh last month.',
    'how much energy did we use yesterday': `As far as is recorded, the house used 6 kWh yesterday. ${late}`,
    'how much energy have we used since Friday': `As far as is recorded, the house used 102 kWh since Friday. ${late}`,
    'how much energy have we used this year': `As far as is recorded, the house used 1614 kWh this year. ${late}`,
    'how much energy did we use today': begins('Home Assistant has no energy statistics for that time.'),
  });
  await expectVerdicts(lab, {
    'we used more than 10 kWh yesterday': 'UNKNOWN',
    'we used more than 5 kWh yesterday': 'YES',
  });
});
