import { expect } from 'vitest';
import { binary, entity, sensor } from '../../src/demo/data/house.ts';
import { HomeAssistantStandIn } from '../../src/demo/servers/home-assistant.ts';
import { startLab, testClock } from '../support/lab.ts';

export function houseOf(house, before) {
  const clock = testClock();
  return startLab({ only: ['ha'], clock, before, backends: { ha: new HomeAssistantStandIn(clock, house) } });
}

/** Each question's first line, by question, to compare with a table of what it should be. */
export async function firstLines(lab, source, table) {
  const lines = {};
  for (const question of Object.keys(table))
    lines[question] = (await lab.ask(question, { source })).text.split('\n')[0];
  return lines;
}

export const begins = (text) => expect.toSatisfy((line) => line.startsWith(text), text);

export async function expectLines(lab, source, table) {
  expect(await firstLines(lab, source, table)).toEqual(table);
}

export const verdictOn = async (lab, condition) => (await lab.ask(`if ${condition}, tell me`)).verdict;

export async function verdictsOn(lab, table) {
  const verdicts = {};
  for (const condition of Object.keys(table)) verdicts[condition] = await verdictOn(lab, condition);
  return verdicts;
}

/** A house that is kept less tidily than the sample: few areas, repeated names, other styles, and trouble. */
export const untidyHouse = () => ({
  temperatureUnit: '°F',
  rooms: [{ name: 'Den' }, { name: 'Nursery' }],
  entities: [
    entity('lock', 'front_door', 'jammed'),
    entity('lock', 'Side Door Deadbolt', 'unavailable'),
    entity('lock', 'Workshop Lock', 'locked', undefined, { hidden: true }),
    entity('light', 'Ceiling', 'on', 'Den', { id: 'light.ceiling_1' }),
    entity('light', 'Ceiling', 'off', 'Nursery', { id: 'light.ceiling_2' }),
    entity('light', 'PantryLight', 'on'),
    entity('light', 'Den Sconce', 'off'),
    entity('light', 'All Lights', 'on', undefined, {
      attributes: { entity_id: ['light.ceiling_1', 'light.pantrylight'] },
    }),
    sensor('temperature', 'Attic Temp', '88 °F'),
    sensor('temperature', 'Cellar Temp', '12 °C'),
    sensor('temperature', 'Aqara 3F', '68 °F', 'Den'),
    sensor('temperature', 'Freezer Temperature', '-2 °F', 'Den'),
    sensor('temperature', 'Crib Sensor', 'unavailable °F', 'Nursery'),
    sensor('power', 'Dryer Plug Power', '900 W'),
    sensor('power', 'Rack Power', '0.2 kW'),
    binary('moisture', 'Sump', 'on'),
    binary('window', 'Loft Window', 'unavailable'),
    binary('window', 'Den Window', 'off'),
    binary('battery', 'Remote Battery', 'on'),
    entity('cover', 'Big Door', 'open', undefined, { attributes: { device_class: 'garage' } }),
    entity('climate', 'Upstairs Unit', 'cool', undefined, { attributes: { current_temperature: 74, temperature: 72 } }),
  ],
});
