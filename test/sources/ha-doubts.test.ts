import { expect, it } from 'vitest';
import { binary, entity, sensor } from '../../src/demo/data/house.ts';
import { begins, expectLines, houseOf } from './ha-support.ts';

const answers = async (entities, table, layout = {}, before?) =>
  expectLines(await houseOf({ rooms: [], entities, ...layout }, before), 'ha', table);

it('does not vouch for a floor, or for the outside, by the few things that are placed there', () =>
  answers(
    [
      entity('lock', 'Front Door', 'unlocked'),
      entity('lock', 'Patio Door', 'locked'),
      entity('lock', 'Kitchen Door', 'locked', 'Kitchen'),
      binary('window', 'Kitchen Window', 'off', 'Kitchen'),
      binary('window', 'Bedroom Window', 'on', 'Bedroom'),
    ],
    {
      'are the outside doors locked': 'No. Front Door is unlocked.',
      'are all the external doors locked': 'No. Front Door is unlocked.',
      'are the downstairs doors locked': begins("Can't tell. Kitchen Door is locked. But Front Door is unlocked."),
      'are the downstairs windows closed': 'Yes. Kitchen Window is closed.',
      'are the doors locked except the front door':
        'Yes. Both locks are locked: Patio Door and Kitchen Door. That leaves out Front Door.',
      'what is on in the kitchen': 'Home Assistant has no such device in Kitchen.',
    },
    {
      floors: [{ name: 'Downstairs' }, { name: 'Upstairs' }],
      rooms: [
        { name: 'Kitchen', floor: 'Downstairs' },
        { name: 'Bedroom', floor: 'Upstairs' },
      ],
    },
  ));

it('heeds sensors with no class, or with the wrong one', () =>
  answers(
    [
      entity('lock', 'Front Door Lock', 'locked'),
      binary('door', 'Front Door', 'off'),
      binary('window', 'Hall Window', 'off'),
      binary('moisture', 'Sink', 'off'),
      binary('door', 'Study Window Contact', 'on'),
      entity('binary_sensor', 'Back Door', 'on'),
      entity('binary_sensor', 'Front Door Bell', 'on'),
      entity('binary_sensor', 'Cellar Leak', 'on'),
      entity('sensor', 'Shed Door Lock', 'unlocked'),
    ],
    {
      'are the windows closed': 'No. Study Window Contact is open.',
      'are the doors closed': begins("Can't tell. Front Door is closed. But Back Door is on."),
      'are the doors locked': 'No. Shed Door Lock is unlocked.',
      'is there a leak': begins("Can't tell. Sink is dry. But Cellar Leak is on."),
      'is the shed door locked': 'No. Shed Door Lock is unlocked.',
      'is the front door locked': 'Yes. Front Door Lock is locked.',
    },
  ));

it('looks at everything on the same door, and at the members of any group', () =>
  answers(
    [
      entity('lock', 'Side Door', 'locked'),
      entity('lock', 'Side Door Deadbolt', 'jammed'),
      entity('lock', 'Shed', 'locked', undefined, { device: 'Nuki' }),
      binary('door', 'Nuki Sensor', 'on', undefined, { device: 'Nuki' }),
      entity('lock', 'Gate', 'locked'),
      entity('lock', 'Gate', 'unavailable', undefined, { id: 'lock.gate_2' }),
      binary('window', 'Bay Window', 'off'),
      binary('window', 'Bay Window 2', 'on'),
      entity('group', 'Perimeter', 'on', undefined, { attributes: { entity_id: ['binary_sensor.bay_window_2'] } }),
    ],
    {
      'is the side door locked': "Can't tell. Side Door is locked. But Side Door Deadbolt is jammed.",
      'is the shed locked': "Can't tell. Shed is locked. But Nuki Sensor is open.",
      'is the gate locked': "Can't tell. Gate (lock.gate) is locked. Gate (lock.gate_2) is unreachable.",
      'is the bay window closed': 'Yes. Bay Window is closed.',
      'is the perimeter closed': 'No. Bay Window 2 is open.',
    },
  ));

it('does not take a car’s lock or a child lock for the house’s', () =>
  answers(
    [
      entity('lock', 'Bluebell Lock', 'locked', undefined, { device: 'Bluebell' }),
      entity('device_tracker', 'Bluebell Location', 'home', undefined, { device: 'Bluebell' }),
      entity('lock', 'Plug Child Lock', 'unlocked'),
    ],
    {
      'are the doors locked': "Can't tell. Bluebell Lock is locked. Home Assistant has only a vehicle's locks.",
      'is bluebell locked': 'Yes. Bluebell Lock is locked.',
      'is the child lock locked': 'No. Plug Child Lock is unlocked.',
    },
  ));

it('names a door whose lock it cannot see, and calls no house secure while its alarm sounds', () =>
  answers(
    [
      entity('lock', 'Front Door Lock', 'locked'),
      binary('door', 'Front Door', 'off'),
      binary('door', 'Back Door', 'off'),
      entity('alarm_control_panel', 'Alarm', 'triggered'),
    ],
    {
      'are the doors locked': 'Yes. Front Door Lock is locked. Home Assistant names no lock for Back Door.',
      'is the house secure':
        "Can't tell. All 3 locks and doors are secure: Front Door Lock, Front Door and Back Door. But Alarm is triggered.",
    },
  ));

it('does not lose a lock whose state cannot be read', () =>
  answers(
    [entity('lock', 'Front Door', 'locked'), entity('lock', 'Back Door', 'locked')],
    { 'are the doors locked': begins("Can't tell. Back Door has no reading.") },
    {},
    ({ ha }) => Object.assign(ha.states.get('lock.back_door'), { state: null, last_changed: null }),
  ));

it('reads batteries in words or volts, and temperatures in kelvin', () =>
  answers(
    [
      sensor('battery', 'Tag Battery', 'low'),
      sensor('battery', 'Probe Battery', '3.1 V'),
      sensor('temperature', 'Lab Temperature', '293.15 K'),
    ],
    {
      'any low batteries': 'Yes. Tag Battery is low.',
      'is the probe battery low': 'Home Assistant does not report its battery. Probe Battery is 3.1 V.',
      'is the lab over 25 degrees': 'No. Lab Temperature is 20 °C.',
    },
  ));

it.each([
  ['smoke', 'Loft Smoke Alarm'],
  ['carbon_monoxide', 'Boiler CO Alarm'],
  ['moisture', 'Cellar Leak Sensor'],
])('a locked house is not called secure while %s is detected, though its door is', async (deviceClass, name) => {
  const lab = await houseOf({
    rooms: [],
    entities: [entity('lock', 'Front Door', 'locked'), binary(deviceClass, name, 'on')],
  });
  const { text } = await lab.ask('are we battened down');
  expect(text).not.toMatch(/^Yes/);
  expect(text).toContain(name);
  expect((await lab.ask('is the front door secure')).text).toMatch(/^Yes/);
});

it('does not correct an ordinary word that stands where a name does', () =>
  answers([entity('light', 'Hall Light', 'on', 'Hall')], {
    'is the party light on': begins('Home Assistant has nothing called "party light".'),
  }));
