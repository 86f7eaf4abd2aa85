import { expect, it } from 'vitest';
import { sensor } from '../../src/demo/data/house.ts';
import { startLab } from '../support/lab.ts';
import { firstLines, houseOf, untidyHouse } from './ha-support.ts';

const has = (text) => expect.stringContaining(text);
const ask = (lab, question) => lab.ask(question, { source: 'ha' });

it('answers what was asked in the first line', async () => {
  const table = {
    'are the doors locked': 'No. Back Door Lock is unlocked.',
    'is the front door locked?': 'Yes. Front Door Lock is locked.',
    'are the front and back doors locked': 'No. Back Door Lock is unlocked and Front Door Lock is locked.',
    'is the back door open': 'No. Back Door is closed.',
    'is the garage open': 'No. Garage Door is closed.',
    'is the garage door open or closed': 'Garage Door is closed.',
    'is the garage door locked': 'Home Assistant does not report whether it is locked. Garage Door is closed.',
    'did the garage open since 8am': 'No. There is no record that Garage Door opened since 8:00 am.',
    'lights on in the office': 'Desk Lamp (Office) is on.',
    'are all the lights off upstairs': 'No. Desk Lamp is on.',
    'how many lights are on':
      '3 of 7 lights are on: Kitchen Light, Floor Lamp and Desk Lamp. Garden Lights are unreachable.',
    'is the bedroom light on': 'No. Bedroom Light is off.',
    'is the guest bedroom light on': 'No. Guest Bedroom Light is off.',
    'did I leave the reading lamp on': 'Yes. Floor Lamp is on.',
    'are the garden lights on': "Can't tell. Garden Lights are unreachable.",
    'temprature in the studdy': 'Office Temperature is 22.4 °C.',
    'which room is coldest': 'The coldest room is Bedroom, at 18.9 °C.',
    'outdoor conditions': has('Outdoor Temperature is 7.5 °C.'),
    'what is the thermostat set to': has('set to 21 °C'),
    'air quality in the office': 'Office CO2 is 820 ppm.',
    'who is home': 'Alex is home.',
    'is the washing machine done': 'No. Washing Machine is running.',
    'is the telly on': 'No. Living Room TV is off.',
    'any leaks': 'No. Utility Room Leak is dry.',
    'any motion in the hallway': 'No. Hallway Motion is clear, last motion 19 minutes ago.',
    'which devices are offline': '1 thing is unreachable: Garden Lights.',
    'how much power am I using': 'Mains Power is 640 W.',
    'energy used today': 'The house used 4.2 kWh today.',
    'how much electricity did we use yesterday': 'The house used 10.08 kWh yesterday.',
    'turn off the kitchen light': 'Hearthgraph only reads, so nothing was changed. Kitchen Light is on (80%).',
    'is the sauna light on':
      'Home Assistant has nothing called "sauna light". Among lights, it has Kitchen Light, Floor Lamp, Living Room Ceiling, Desk Lamp, Bedroom Light, Guest Bedroom Light and Garden Lights.',
    'is the bedroom heater on': 'Home Assistant has nothing called "bedroom heater".',
    'how hot is the conservatory': 'Home Assistant has no temperature readings for "conservatory".',
    'which doors are locked': 'Front Door Lock is locked.',
    'temperature in the garage': 'Home Assistant has no temperature readings in Garage.',
  };
  expect(await firstLines(await startLab({ only: ['ha'] }), 'ha', table)).toEqual(table);
});

it('answers in a house with few areas, repeated names and other styles', async () => {
  const table = {
    'are the doors locked': 'No. front_door is jammed. Side Door Deadbolt is unreachable.',
    'is the side door locked': "Can't tell. Side Door Deadbolt is unreachable.",
    'is the workshop locked': 'Yes. Workshop Lock is locked.',
    'which lights are on': '2 of 4 lights are on: Ceiling (Den) and PantryLight.',
    'is the pantry light on': 'Yes. PantryLight is on.',
    'is the nursery ceiling on': 'No. Ceiling (Nursery) is off.',
    'are the den lights on': 'Partly. Ceiling (Den) is on. Den Sconce is off.',
    'how hot is the attic': 'Attic Temp is 88 °F.',
    'temperature in the den': 'Aqara 3F (Den) is 68 °F.',
    'freezer temperature': 'Freezer Temperature is -2 °F.',
    'where is it coldest': has('Cellar Temp is 12 °C, the coldest.'),
    'are the windows closed': has("Can't tell. Loft Window is unreachable."),
    'is the garage door open': 'Yes. Big Door is open.',
    'is the heating on': has('No. Upstairs Unit is in cool mode'),
    'low batteries': 'Remote Battery is low.',
    'how much power are we using':
      'No meter is known to measure the whole house. Dryer Plug Power is 900 W and Rack Power is 0.2 kW.',
  };
  expect(await firstLines(await houseOf(untidyHouse()), 'ha', table)).toEqual(table);
});

it('leads a summary with what needs attention, and marks what is in a bad way', async () => {
  const lab = await houseOf(untidyHouse());
  const { text, speech } = await ask(lab, 'house status');
  expect(text).toMatch(
    /^7 things need attention: Sump is wet, front_door is jammed, Big Door is open, .* and 2 more\./,
  );
  expect(text).toContain('- Loft Window: unreachable');
  expect(speech).not.toMatch(/[*_\n]/);
  const { homeAttention } = await lab.data('{ homeAttention { kind severity entity { name } } }');
  expect(homeAttention.map(({ kind, severity, entity }) => `${severity} ${kind} ${entity.name}`)).toEqual([
    'CRITICAL WET Sump',
    'CRITICAL JAMMED front_door',
    'WARNING OPEN Big Door',
    'WARNING UNREACHABLE Side Door Deadbolt',
    'WARNING UNREACHABLE Loft Window',
    'NOTICE UNREACHABLE Crib Sensor',
    'NOTICE LOW_BATTERY Remote Battery',
  ]);
});

it('lists evidence under the headings that clients know, and only what was asked for', async () => {
  const lab = await startLab({ only: ['ha'] });
  expect((await ask(lab, 'locks')).text).toContain('**Locks:**\n- Front Door Lock: locked\n- Back Door Lock: unlocked');
  expect((await ask(lab, 'low battery')).text).toBe('Hallway Smoke Alarm Battery is 12% (low).');
  expect((await ask(lab, 'living room')).text).toContain('**Covers:**\n- Living Room Blinds: open (70%)');
});

it("gives each room's readings ready made", async () => {
  const lab = await startLab({ only: ['ha'] });
  const { rooms } = await lab.data('{ rooms { name lightsOn temperature { display } humidity { value unit } } }');
  expect(rooms).toEqual(
    expect.arrayContaining([
      { name: 'Office', lightsOn: 1, temperature: { display: '22.4 °C' }, humidity: { value: 44, unit: '%' } },
      { name: 'Hallway', lightsOn: 0, temperature: { display: '20.5 °C' }, humidity: null },
    ]),
  );
});

it.each([
  ['newer', { stat_energy_from: 'sensor.in', stat_energy_to: 'sensor.out' }],
  ['older', { flow_from: [{ stat_energy_from: 'sensor.in' }], flow_to: [{ stat_energy_to: 'sensor.out' }] }],
])("counts each kWh once, from a %s release's energy settings", async (_, grid) => {
  const lab = await houseOf({
    rooms: [],
    entities: ['In', 'Out', 'Roof', 'Dryer'].map((name) => sensor('energy', name, '5000 kWh')),
    energy: {
      sources: [
        { type: 'grid', ...grid },
        { type: 'solar', stat_energy_from: 'sensor.roof' },
      ],
      rates: { 'sensor.in': 0.5, 'sensor.out': 0.1, 'sensor.roof': 0.3, 'sensor.dryer': 0.2 },
    },
  });
  expect((await ask(lab, 'energy today')).text).toMatch(/^The house used 7 kWh today: 5 kWh came from the grid/);
  expect((await ask(lab, 'dryer energy today')).text).toBe('Dryer measured 2 kWh today.');
});

it("never passes a meter's running total off as today's", async () => {
  const lab = await startLab({
    only: ['ha'],
    before: ({ ha }) => delete ha.commands['recorder/statistics_during_period'],
  });
  expect((await ask(lab, 'energy today')).text).toMatch(/^Home Assistant has no energy statistics/);
});
