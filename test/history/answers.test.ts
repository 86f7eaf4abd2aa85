import { expect, it } from 'vitest';
import { entity, sensor } from '../../src/demo/data/house.ts';
import { HOUR, MINUTE } from '../../src/platform/clock.ts';
import { followedLab, settled } from '../changes/support.ts';
import { livedInHouse, livedInLab, NOW } from './house.ts';

/** Each question is routed as anyone's would be, and its answer begins as the table says. */
async function expectOpenings(table, options) {
  const lab = await livedInLab(options);
  await lab.ask('house status', { source: 'ha' });
  for (const [question, opening] of Object.entries(table))
    expect.soft((await lab.ask(question)).text.slice(0, opening.length), question).toBe(opening);
  return lab;
}

it('gives a reading at a time, and the lowest, highest and average of a span', () =>
  expectOpenings({
    'how cold did the garage get last night': 'Garage Temperature had a low of -1.5 °C (at 5:00 am) last night',
    'what was the temperature in the study at 3pm yesterday': 'Study Temperature was 21 °C yesterday at 3:00 pm.',
    'what was the thermostat set to at 8am': 'The set point of Thermostat was 21 °C at 8:00 am.',
    // Six hours at 19° and twelve at 20°: the six without a reading count for nothing.
    'average temperature in the nursery yesterday':
      'Nursery Temperature averaged 19.7 °C yesterday. Nothing is known of Nursery Temperature from yesterday 6:00 am to yesterday 12:00 pm.',
    'highest temperature in the garage this year':
      'Garage Temperature had a high of 19 °C this year, in the hour from 5 February, 3:00 pm. Nothing is known of Garage Temperature before 6 January',
    'which room was the coldest last night': 'Garage Temperature had a low of -1.5 °C last night',
    'did the garage drop below freezing last night': 'Yes. Garage Temperature was under 0 °C from 5:00 am',
    'has the freezer stayed below -15 all week': 'No, not the whole time. Freezer Temperature is at or over -15 now',
    'how many hours was the study above 20 degrees yesterday': 'Study Temperature was over 20° for 9 hours yesterday',
    'did the nursery stay above 18 degrees yesterday': 'Yes, as far as I saw.',
  }));

it('takes the reading of a sensor that counts over the very period that is asked about', () => {
  const entities = [
    sensor('water', 'Water Today', '140 L'),
    sensor('energy', 'Solar Daily Yield', '6.5 kWh'),
    sensor('energy', 'Kiln Monthly Energy', '48 kWh'),
    sensor('energy', 'Solar Lifetime', '9100 kWh'),
  ];
  return expectOpenings(
    {
      'how much water have we gone through today': 'Water Today measured 140 L today.',
      'how much energy has the kiln used this month': 'Kiln Monthly Energy measured 48 kWh this month',
      'how much did the solar make today': 'Solar Daily Yield measured 6.5 kWh today.',
    },
    { house: { rooms: [], entities } },
  );
});

it('does not print 1969 for a state that the backend dates before any record can begin', () =>
  expectOpenings(
    {
      'when was the porch light last off': 'Porch Light is off now, and has been since the start of the record.',
      'has the porch light ever been off': 'Yes. Porch Light is off now, and has been since the start of the record.',
    },
    {
      house: {
        rooms: [],
        entities: [entity('light', 'Porch Light', 'off', undefined, { minutesAgo: NOW / MINUTE + 1 })],
      },
    },
  ));

it('compares times and things, and tells trends and what is unusual', () =>
  expectOpenings({
    'is it warmer in the study than yesterday':
      'Yes. Study Temperature is 23 °C now, against 21 °C at the same time yesterday',
    'was the garage colder last night than the night before':
      'Yes. Garage Temperature averaged 6.9 °C last night, against 7.3 °C',
    'was the study warmer than the garage yesterday': 'Yes. Study Temperature averaged 19.4 °C yesterday.',
    'was the study warmer than the nursery yesterday': "I can't tell.",
    'was the front door opened more often yesterday than today':
      'Yes. Front Door opened 3 times yesterday, against twice today.',
    'is the study temperature rising': 'Yes. Study Temperature rose by 2 °C in the last hour, from 21 °C to 23 °C.',
    'is it getting colder in the freezer': 'No. Freezer Temperature rose by 9 °C',
    'is the freezer warmer than usual':
      'Yes. Freezer Temperature is -9 °C now, which is higher than usual. About -18 °C is usual at this hour on a Wednesday',
    'is the laundry humidity normal for this time of day':
      'Yes. Laundry Humidity is 55% now, which is within its usual range.',
  }));

it('adds up energy and its cost, through a reset and a change of the clocks', () =>
  expectOpenings({
    'how much energy did the dryer use yesterday': 'Dryer Energy measured 2.4 kWh yesterday.',
    // Sunday had 23 hours.
    'how much did we import from the grid on Sunday': 'Energy from the grid came to 11.5 kWh on Sunday.',
    'did we use more energy this week than last week':
      'No, not so far. The house used 74 kWh so far this week (since Monday), against 104.5 kWh',
    'how much solar did we generate yesterday': 'Solar made 3 kWh yesterday.',
    'how much did electricity cost yesterday': 'Electricity cost 4.80 USD yesterday.',
    'how much did the dryer cost to run yesterday': 'Dryer Energy cost 0.48 USD yesterday.',
    'how much energy did the dishwasher use yesterday': 'Dishwasher Power measured 1.1 kWh yesterday.',
    'how much water did we use yesterday': 'Water Meter measured 240 L yesterday.',
    'which day did we use the most energy this month': 'Monday 15 March and Tuesday 16 March: The house used 27 kWh',
  }));

it("counts through a reset from a meter's states, where it has no statistics", () =>
  expectOpenings(
    {
      'did the dryer use more energy yesterday than on Sunday':
        'Yes. Dryer Energy measured 2.4 kWh yesterday, against 2.3 kWh',
    },
    { before: ({ ha }) => void delete ha.commands['recorder/statistics_during_period'] },
  ));

it('tells of people, doors, doorbells, appliances and lights from the first minute', () =>
  expectOpenings({
    'what time did Tom get home yesterday': 'Tom came home yesterday at 2:00 pm',
    'when did Priya leave work yesterday': 'Priya left work yesterday at 4:20 pm',
    'where was Priya at 10am': 'Priya was at Work at 10:00 am.',
    'how long was the house empty today': 'Nobody was home for 4 hours 30 minutes today, from 9:30 am to 2:00 pm.',
    'did the doorbell ring while we were out': 'Yes. Doorbell rang at 1:05 pm.',
    'did the front door open while we were out':
      'No. There is no record that Front Door opened while nobody was home (9:30 am to 2:00 pm).',
    'how many times did the doorbell ring yesterday': 'Doorbell rang twice yesterday.',
    'was the front door open for more than 10 minutes yesterday':
      'Yes. Front Door opened yesterday at 10:00 pm, and was open until 10:25 pm',
    'how long was the kitchen light on yesterday':
      'Kitchen Light was on for 5 hours 30 minutes yesterday, in 2 spells.',
    'how many hours was the kitchen light on in total yesterday': 'Kitchen Light was on for 5 hours 30 minutes',
    'how many times has the doorbell gone today': 'Doorbell rang ',
    'how many times did Tom go out yesterday': 'Tom left once yesterday',
    'was the kitchen light on longer today or yesterday': 'Kitchen Light was on for ',
    'what did the garage drop to overnight': 'Garage Temperature had a low of -1.5 °C',
    'was the night light on all night last night': 'Yes.',
    'was the kitchen light on at all this week': 'Yes.',
    'was the kitchen light on at all yesterday': 'Yes.',
    'how much TV did we watch yesterday': 'TV was on for ',
    'what day did the doorbell last ring': 'Doorbell rang at 1:05 pm',
    'was the night light on from 11 last night to 5 this morning': 'Yes.',
    'did I leave the kitchen light on last night': 'No.',
    'was the night light on all night': 'Yes. Night Light was on the whole time last night (11:00 pm to 6:00 am).',
    'how many lights were on at 8pm yesterday': '2 of 3. Kitchen Light and Night Light were on',
    'how long was the heating on today': 'Thermostat was running for 1 hour 30 minutes today',
    // A pause of five minutes is no second run.
    'how many times did the dishwasher run yesterday': 'Dishwasher Power was running once yesterday.',
    'what happened with the kitchen light today':
      'Kitchen Light was off at first, then on from 6:30 am, then off from 8:00 am.',
    'what happened today': '**Home:**\n- Front Door Lock was unlocked (twice, last 4:59 pm)',
  }));

it('takes neither a silent sensor nor purged history for a No', () =>
  expectOpenings({
    'did the nursery window open yesterday':
      'No, as far as I saw. There is no record that Nursery Window opened yesterday. Nothing is known',
    'was the nursery window open last month': "I can't tell. Nothing is known of Nursery Window in that time.",
    'how long was the TV on last week': 'TV was on for at least 15 hours 45 minutes',
    'has the front door ever been open for more than an hour': 'Not in what is on record.',
    'was Priya at the dentist yesterday': "I can't tell",
    // Its own time of change reaches further back than the recorder.
    'has the porch light been on in the last two weeks': 'No.',
  }));

it('puts the series on the answer, and asks for a year in two round trips', async () => {
  const lab = await expectOpenings({});
  const calls = [];
  for (const [type, answer] of Object.entries(lab.ha.commands))
    lab.ha.commands[type] = (command) => calls.push(type) && answer(command);
  const { search } = await lab.data(
    '{ search(query: "average garage temperature in the last year") { sections { charts { name series { unit max gaps { to } } } } } }',
  );
  expect(search.sections[0].charts).toEqual([
    { name: 'Garage Temperature', series: { unit: '°C', max: 19, gaps: [{ to: '2027-01-06T05:00:00.000Z' }] } },
  ]);
  expect(calls).toEqual(['recorder/statistics_during_period', 'history/history_during_period']);
});

it('never asks for the past of a text that is withheld', async () => {
  const house = livedInHouse();
  house.entities.push(
    entity('input_text', 'Safe Code', 'new', undefined, { past: [[Date.parse('2027-03-16T12:00Z'), 'tango-4711']] }),
  );
  const lab = await expectOpenings({}, { house });
  const { text } = await lab.ask('what was the safe code yesterday', { source: 'ha' });
  expect(text).toMatch(/^I can(?:'t|not) tell/);
  expect(text).not.toContain('4711');
});

it("fills a gap of ours from the recorder, and the recorder's purge from the journal, with nothing told twice", async () => {
  const lab = await followedLab();
  const ask = async (question) => (await lab.ask(question, { source: 'changes' })).text;
  const door = (state) => () => lab.ha.set('binary_sensor.front_door', state);
  await lab.after(10, door('on'));
  await lab.after(1, door('off'));
  await lab.app.close();
  for (const state of ['on', 'off']) {
    lab.clock.advance(5 * MINUTE);
    door(state)();
  }
  lab.clock.advance(HOUR);
  await lab.start();
  await settled(lab);
  expect(await ask('how many times did the front door open since 9am')).toMatch(
    /^Front Door opened twice since 9:00 am\./,
  );
  expect(await ask('what happened to the front door since 10:05 am')).toContain(
    'Front Door opened (twice, last 10:16 am)',
  );
  lab.clock.advance(12 * 24 * HOUR);
  expect(await ask('how many times did the front door open on 10 March')).toMatch(
    /^Front Door opened at least once on 10 March\..*Nothing is known of Front Door/,
  );
});

it('does not take the recorder for a witness of the time that Home Assistant was down', async () => {
  const lab = await followedLab();
  lab.clock.advance(2 * HOUR);
  await lab.app.close();
  lab.clock.advance(20 * MINUTE);
  for (const state of ['unavailable', 'off']) lab.ha.set('binary_sensor.front_door', state);
  await lab.start();
  await settled(lab);
  lab.clock.advance(HOUR);
  expect((await lab.ask('did the front door open since 11am')).text).toMatch(
    /^No, as far as I saw\..*Nothing is known of Front Door from 12:00 pm to 12:20 pm\.$/,
  );
});

it('reads dates with the names of months, even in a home that has such a name', () => {
  const house = livedInHouse();
  house.entities.push(entity('light', 'March Lamp', 'off', 'Study'), entity('light', 'Lamp 8', 'off', 'Study'));
  return expectOpenings(
    {
      'lowest garage temperature since 8 March': 'Garage Temperature had a low of -1.5 °C',
      'how many times did the doorbell ring since March 12th': 'Doorbell rang 3 times since 12 March.',
      'highest garage temperature between 3 and 6 February':
        'Garage Temperature had a high of 19 °C from 3 February to 6 February',
      'highest garage temperature from Feb 6 to 9':
        'Garage Temperature had a high of 12 °C from 6 February to 9 February',
      'highest garage temperature from 1 Feb to 10 Feb': 'Garage Temperature had a high of 19 °C',
      'highest garage temperature in January': 'Garage Temperature had a high of 12 °C',
    },
    { house },
  );
});
