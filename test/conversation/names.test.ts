import { expect, test } from 'vitest';
import { binary, entity, sensor } from '../../src/demo/data/house.ts';
import { houseOf } from '../sources/ha-support.ts';

const SAY = 'query ($query: String!, $id: String) { search(query: $query, conversation: $id) { text } }';

async function lastAnswer(lab, id) {
  let text = '';
  for (const query of id.split(' | ')) ({ text } = (await lab.data(SAY, { query, id })).search);
  return text;
}

test('follow-ups reach people, vacuums, phones and meters under the names that homes give them', async () => {
  const lab = await houseOf({
    temperatureUnit: '°C',
    rooms: [{ name: 'Kitchen' }, { name: 'Garage' }],
    entities: [
      entity('person', 'Tom', 'home'),
      entity('person', 'April', 'not_home'),
      entity('vacuum', 'Bertie', 'docked', 'Kitchen'),
      entity('switch', 'Kiln', 'on', 'Garage'),
      entity('light', 'Strip Light', 'on', 'Garage'),
      sensor('power', 'Kiln Power', '2100 W', 'Garage'),
      sensor('battery', "Tom's iPhone Battery", '9 %'),
      sensor('battery', "April's Phone Battery", '80 %'),
      binary('moisture', 'Sink Leak Sensor', 'off', 'Kitchen'),
    ],
  });
  await lab.ask('is everything ok');
  for (const [id, expected] of [
    ['is Tom home | and April?', /^No\. April is away/],
    ['is Bertie cleaning | is he docked', /^Yes\. Bertie/],
    ['is the kiln on | what is it pulling', /^Kiln Power is 2,?100 W/],
    ['is the kiln on | is the light on out there', /^Yes\. Strip Light/],
    ['are any phones below 15% | is he in', /^Yes\. Tom is home/],
    ['is there water at any leak sensor', /^No\. Sink Leak Sensor is dry/],
  ])
    expect.soft(await lastAnswer(lab, id), id).toMatch(expected);
});

test('a side picks one of a pair, and the water is not the kettle', async () => {
  const lab = await houseOf({
    rooms: [{ name: 'Kitchen' }, { name: 'Study' }],
    entities: [
      binary('window', 'Left Study Window', 'on', 'Study'),
      binary('window', 'Right Study Window', 'off', 'Study'),
      entity('switch', 'Kettle', 'off', 'Kitchen'),
      entity('switch', 'Washer', 'on', 'Kitchen'),
    ],
  });
  await lab.ask('is everything ok');
  for (const [id, expected] of [
    ['are the windows open | the left one', /^Yes\. Left Study Window/],
    ['are the windows open | the right one', /^No\. Right Study Window/],
    ['are the windows open | the left one | and the one on the right', /^No\. Right Study Window/],
    ['is the washer on | water?', /^(?!Yes|No|.*Kettle)/],
  ])
    expect.soft(await lastAnswer(lab, id), id).toMatch(expected);
});
