import { expect, it } from 'vitest';
import { calendar, houseWithPlans, todoList } from '../../src/demo/data/plans.ts';
import { HomeAssistantStandIn } from '../../src/demo/servers/home-assistant.ts';
import { MINUTE } from '../../src/platform/clock.ts';
import { startLab, testClock } from '../support/lab.ts';

const ZONE = 'Europe/London';

/** The demo's plans on Wednesday 10 March at 10 am, or these calendars and lists alone. */
async function labWith({ entities, clock = testClock(), zone = ZONE, ...options } = {}) {
  const house = entities ? { rooms: [], entities, config: { time_zone: zone } } : houseWithPlans(clock.now(), zone);
  const lab = await startLab({ clock, backends: { ha: new HomeAssistantStandIn(clock, house) }, ...options });
  await lab.ask('when is the party', { source: 'ha' });
  return lab;
}

async function expectAnswers(lab, expected) {
  const found = {};
  for (const question in expected) {
    const { text, sourceUsed } = await lab.ask(question);
    const line = `${sourceUsed === 'ha' ? '' : `${sourceUsed}: `}${text.split('\n')[0]}`;
    found[question] = line.startsWith(expected[question]) ? expected[question] : line;
  }
  expect(found).toEqual(expected);
}

it('tells what is on, when and where, from free wording', async () => {
  await expectAnswers(await labWith(), {
    "what's on tomorrow":
      'There are 2 events tomorrow: Budget review from 9:30 am to 10:30 am and Dentist from 3:00 pm',
    "what's on my work calendar tomorrow": 'There is 1 event tomorrow: Budget review',
    "what's on the day after tomorrow": 'There is 1 event on Friday 12 March: Recycling collection all day.',
    'how many events are there today and tomorrow': 'There are 4 events today and tomorrow',
    'do we have plans on Saturday night': 'No. The calendar has nothing on Saturday night.',
    'who is dinner with tonight': 'Dinner with Priya is today from 7:30 pm to 9:30 pm, at The Old Mill.',
    'when is bin day': 'Recycling collection is all day on Friday 12 March.',
    'when does the recycling go out': 'Recycling collection is all day on Friday 12 March.',
    'is there swimming on Sunday': 'No. The calendar has nothing called "swimming" on Sunday 14 March. The next is',
    "how many days until Sam's birthday": "Sam's birthday is in 12 days",
    'how long is the Lisbon trip': 'Trip to Lisbon lasts 5 days, from Saturday 27 March to Wednesday 31 March.',
    'when was my last haircut': 'Haircut was on Friday 26 February',
    'when is my flight': 'The calendar has nothing called "flight" in the next year.',
    "what's on after the budget review": 'There is 1 event tomorrow after Budget review: Dentist',
    'going by the calendar, am I going out tonight': 'Yes. The calendar has Dinner with Priya',
    "what's on my school calendar": 'Home Assistant has no school calendar. It has Family and Work.',
  });
});

it('reads a calendar that is called what the home is, and ends the rest of the week on Sunday', async () => {
  const event = (summary, day) => ({ summary, start: `2027-03-${day}T09:00`, end: `2027-03-${day}T10:00` });
  const entities = [
    calendar('Household', [event('Sweep', 11)]),
    calendar('Mine', [event('Run', 12), event('Swim', 16)]),
  ];
  await expectAnswers(await labWith({ entities }), {
    "what's on the household calendar this week": 'There is 1 event this week',
    "what's left on the calendar this week": 'There are 2 events this week',
  });
});

it('tells free time, and gives no Yes beside an all-day event', async () => {
  await expectAnswers(await labWith(), {
    'am I free tomorrow at 3': 'No. The calendar has Dentist',
    'am I free tomorrow at 4': 'Yes.',
    'am I busy on Sunday': 'No.',
    'are we free on the 29th':
      'Nothing is booked at a set time on Monday 29 March. The calendar does have Trip to Lisbon',
    'do I have any free time tomorrow afternoon':
      'The free times tomorrow afternoon are from 12:00 pm to 3:00 pm and from 3:45 pm to 6:00 pm.',
  });
});

it('tells what is on a list, and what is due', async () => {
  await expectAnswers(await labWith({ only: ['ha'] }), {
    'what needs doing':
      'There are 3 items on Chores: "Renew the car insurance" (due on Friday 12 March), "Call the plumber"',
    'how many things are on the shopping list': 'There are 2 items on Shopping List: Bread and Light bulbs.',
    'is bread on the shopping list': 'Yes.',
    'is honey on the shopping list': 'No. There is nothing called "honey" on Shopping List.',
    'is coffee on the list': 'No. Coffee is ticked off',
    'are lights on the shopping list': "Can't tell.",
    'is anything overdue': 'Yes. There is 1 item overdue on Chores: "Call the plumber"',
    'is anything due on Friday': 'Yes. There is 1 item due on Friday 12 March',
    'did I book the vet': 'Yes.',
    'have I called the plumber': 'No.',
    'add eggs to the shopping list': 'Hearthgraph only reads',
  });
});

it("covers Grocy's shopping list in the same answer, and says no No while Grocy is down", async () => {
  const lab = await labWith();
  await lab.ask('is there milk', { source: 'grocy' });
  await expectAnswers(lab, {
    'how long is the shopping list':
      "There are 4 items. Shopping List has Bread and Light bulbs; Grocy's list has Milk and",
    'is milk on the shopping list': "Yes. Grocy's list has Milk.",
    'how many eggs do we have': 'grocy: ',
  });
  await lab.grocy.close();
  const { text, sections } = await lab.ask('is milk on the shopping list');
  expect(text).toMatch(/^I can't tell for sure, since I could read only Shopping List\./);
  expect(sections).toMatchObject([{ status: 'PARTIAL', problem: { message: expect.stringContaining('Grocy') } }]);
});

it('judges a condition by every shopping list, and by the calendar', async () => {
  const lab = await labWith({ serving: true });
  const verdicts = {
    'bread is on the shopping list': 'YES',
    'milk is on the shopping list': 'YES',
    "bread isn't on the shopping list": 'NO',
    'anchovies are on the shopping list': 'NO',
    'nothing is on the shopping list': 'NO',
    'a chore is overdue': 'YES',
    'there is a meeting tomorrow': 'YES',
  };
  for (const [condition, verdict] of Object.entries(verdicts))
    expect([condition, (await lab.ask(`if ${condition}, tell me`)).verdict]).toEqual([condition, verdict]);
  await lab.data('mutation { watchAdd(condition: "someone adds bread to the shopping list") { watch { id } } }');
  await lab.restart();
  await lab.data('mutation { snapshotsTrigger { changes } }');
  await expect.poll(async () => (await lab.data('{ watches { status } }')).watches).toEqual([{ status: 'FIRING' }]);
});

it("leaves others' questions to them, and keeps its own in the home", async () => {
  const lab = await labWith();
  await expectAnswers(lab, {
    "what's it doing tomorrow": 'forecast: ',
    'will it rain on Saturday': 'forecast: ',
    'what happened today': 'changes: ',
    "what's for dinner tonight": 'mealie: ',
    'where is Lisbon': 'web: ',
    'list the services that are down': 'uptime: ',
    'where is Sam': 'Sam is away.',
    "what's on in the kitchen": 'Kitchen Light is on',
  });
  const { plan } = await lab.ask("what's on my calendar tomorrow and will it rain");
  expect(plan.steps.map(({ sources }) => sources.join())).toEqual(['ha', 'forecast']);
});

it('accounts for every word', async () => {
  const lab = await labWith();
  expect(await lab.ask('when is the next swimming lesson')).toMatchObject({
    understood: 'the time of next events called "swimming lesson" in the next year in Family and Work',
    unread: [],
  });
  expect(await lab.ask('do I have anything on tomorrow apart from work')).toMatchObject({
    text: expect.stringMatching(/^I can't tell/),
    understood: null,
    unread: ['apart from'],
  });
});

it('keeps days and recurring times across a clock change', async () => {
  const events = [
    { summary: 'Choir', start: '2027-03-21T09:00', end: '2027-03-21T10:00', everyDays: 7 },
    { summary: 'Camp', start: '2027-03-27', end: '2027-03-29' },
    { summary: 'Ferry', start: '2027-03-29T00:15', end: '2027-03-29T00:45' },
    { summary: 'Fair', start: '2027-03-28T12:00', end: '2027-03-28T13:00', status: 'cancelled' },
  ];
  await expectAnswers(await labWith({ entities: [calendar('Home', events)], clock: testClock('2027-03-26T20:00Z') }), {
    "what's on on Sunday":
      'There are 2 events on Sunday 28 March: Camp from tomorrow to Sunday 28 March and Choir from 9:00 am to 10:00 am.',
    "what's on Monday": 'There is 1 event on Monday 29 March: Ferry from 12:15 am to 12:45 am.',
    'how long is the camp': 'Camp lasts 2 days',
    "what's on tonight": 'The calendar has nothing tonight.',
  });
});

it("keeps an all-day event on its date when Home Assistant's zone is another", async () => {
  const entities = [calendar('Home', [{ summary: 'Fair', start: '2027-03-11', end: '2027-03-12' }])];
  await expectAnswers(await labWith({ entities, zone: 'Pacific/Auckland' }), {
    "what's on tomorrow evening": 'There is 1 event tomorrow evening: Fair all day tomorrow.',
    "what's on today": 'The calendar has nothing today.',
  });
});

it('never takes what it cannot read for empty', async () => {
  const lab = await labWith();
  lab.ha.set('calendar.work', 'unavailable');
  lab.ha.set('todo.chores', 'unavailable');
  await expect
    .poll(async () => (await lab.ask('am I free on Sunday')).text)
    .toMatch(/^I can't tell for sure.*calendar "Work"/s);
  expect((await lab.ask('is the dentist tomorrow')).text).toMatch(/^Yes\./);
  expect(await lab.ask('what needs doing')).toMatchObject({
    success: false,
    text: expect.stringContaining('list "Chores"'),
  });
  delete lab.ha.commands.call_service;
  expect(await lab.ask("what's on tomorrow")).toMatchObject({ success: false, sourceUsed: 'ha' });
});

it('says that Home Assistant is down, even if it was never reached', async () => {
  const lab = await startLab({ before: ({ ha }) => ha.close() });
  expect(await lab.ask('am I free on Sunday')).toMatchObject({ success: false, sourceUsed: 'ha' });
});

it('finds an event that was added later, skips hidden lists, and reads out no password', async () => {
  const events = [];
  const lab = await labWith({
    entities: [calendar('Home', events), { ...todoList('Gifts', [{ summary: 'Watch' }]), hidden: true }],
  });
  events.push({
    summary: 'Recital',
    start: '2027-03-20T18:00',
    end: '2027-03-20T19:00',
    description: 'The password is hunter2',
  });
  lab.clock.advance(6 * MINUTE);
  await expect
    .poll(async () => (await lab.ask('when is the recital')).text)
    .toBe('Recital is on Saturday 20 March from 6:00 pm to 7:00 pm.');
  expect(await lab.data('{ todoLists { name } }')).toEqual({ todoLists: [] });
});

it('gives events and items in the graph, and blanks only what cannot be read', async () => {
  const lab = await labWith();
  lab.ha.set('calendar.work', 'unavailable');
  await expect
    .poll(async () => (await lab.data('{ homeEntity(id: "calendar.work") { available } }')).homeEntity.available)
    .toBe(false);
  const { data, errors } = await lab.graphql(`{
    calendars { name events(from: "2027-03-11T12:00:00Z", to: "2027-03-13T00:00:00Z") { title start allDay date } }
    todoLists { items(first: 1) { title done dueDate dueAt } }
  }`);
  expect(data.calendars).toEqual([
    {
      name: 'Family',
      events: [
        { title: 'Dentist', start: '2027-03-11T15:00:00.000Z', allDay: false, date: '2027-03-11' },
        { title: 'Recycling collection', start: '2027-03-12T00:00:00.000Z', allDay: true, date: '2027-03-12' },
      ],
    },
    { name: 'Work', events: null },
  ]);
  expect(errors).toMatchObject([{ extensions: { code: 'BACKEND_ERROR' } }]);
  expect(data.todoLists[1].items).toEqual([
    { title: 'Renew the car insurance', done: false, dueDate: '2027-03-12', dueAt: null },
  ]);
  const long = await lab.graphql('{ calendars { events(to: "2030-01-01T00:00:00Z") { title } } }');
  expect(long.errors[0].extensions.code).toBe('BAD_INPUT');
});

it('takes no event at home for going out, whichever calendar or person is named', async () => {
  const events = [
    { summary: 'Ola piano', start: '2027-03-10T16:00', end: '2027-03-10T17:00', location: 'Home' },
    { summary: 'Ola judo', start: '2027-03-11T16:00', end: '2027-03-11T17:00', location: 'Sports Hall' },
  ];
  await expectAnswers(await labWith({ entities: [calendar('Family', events)] }), {
    'on the family calendar, are we going out today': 'No.',
    'is Ola going out today': 'No.',
    'is Ola going out tomorrow': 'Yes. The calendar has Ola judo',
  });
});

const at = (summary, day, from, to, more = {}) => ({
  summary,
  start: `2027-03-${day}T${from}`,
  end: `2027-03-${day}T${to}`,
  ...more,
});

const labWithWeek = () =>
  labWith({
    entities: [
      calendar('Diary', [
        at('Design meeting', 10, '08:00', '09:00'),
        at('Sales meeting', 10, '09:30', '11:00'),
        at('Piano tuning', 11, '09:00', '10:00', { location: 'Home' }),
        at('Physio', 11, '16:00', '16:30', { location: 'Elm Clinic' }),
        at('Pottery course', 12, '12:00', '18:00'),
        at('Quiz party', 13, '20:00', '22:00'),
        at('Car service', 16, '08:00', '09:00'),
        { summary: 'Oslo trip', start: '2027-03-20', end: '2027-03-24' },
      ]),
      todoList('Chores', [
        { summary: 'Finish the shed', due: '2027-03-08' },
        { summary: 'Oil the gate', due: '2027-03-12' },
      ]),
    ],
  });

it('tests what is said of an event, and not only that it exists', async () => {
  await expectAnswers(await labWithWeek(), {
    'is the design meeting over': 'Yes. Design meeting was',
    'has the sales meeting finished yet': 'No. Sales meeting is on now',
    'has the sales meeting started': 'Yes.',
    'has the pottery course begun': 'No.',
    'is the piano tuning done': 'No.',
    'is the piano tuning at home': 'Yes.',
    'is the physio at home': 'No.',
    'is the quiz party at home': 'Quiz party is',
    'is the physio my first event tomorrow': 'No.',
    'is the physio my last appointment tomorrow': 'Yes.',
    'is the physio my first appointment tomorrow': 'Physio is',
    'is my first event tomorrow at 4': 'No. Piano tuning',
    'is the physio all day': 'No. Physio is',
    'does the physio take half an hour': 'Yes.',
    'is the physio off tomorrow': 'Physio is',
    'is the physio on Thursday and Friday': 'Physio is',
  });
});

it("tells an event's start from its end, on the event's own day", async () => {
  await expectAnswers(await labWithWeek(), {
    'does the sales meeting end at 11': 'Yes.',
    'does the sales meeting finish at 10': 'No.',
    'does the pottery course start at 1 on Friday': 'No.',
    'will the physio be over by 5': 'Yes.',
    'is the quiz party at 8': 'Yes.',
    'is the quiz party at 8am': 'No. Quiz party is',
    'is the quiz party at 9': 'Quiz party is',
    'does the Oslo trip start on the 21st': 'No.',
    'do we get back from Oslo on the 23rd': 'Yes.',
    'how long until the sales meeting ends': 'Sales meeting ends in',
  });
});

it('takes "all" for all, and no amount for a title', async () => {
  await expectAnswers(await labWithWeek(), {
    'are all my chores overdue': 'No.',
    'are the chores overdue': 'No.',
    'is every chore due this month': 'Yes.',
    'are all the chores done': 'No.',
    'is finish the shed on the chores list': 'Yes.',
    'is the gate the first thing on the chores list': 'Chores has',
    'am I busy all day on Thursday': 'No.',
    'am I busy all afternoon on Friday': 'Yes.',
    'am I busy the whole day on Friday': 'The calendar has Pottery',
    'do I have events all day on Thursday': 'There are 2 events',
    'are there any all day events on Thursday': 'No. The calendar has no all-day events',
    'do I have three events on Thursday': 'There are 2 events',
    'have I got another appointment tomorrow': 'There is 1 appointment',
    'do I have any more meetings today': 'Sales meeting is on now',
  });
});

it('keeps the length of a free time, and reads its bare hours as the afternoon', async () => {
  await expectAnswers(await labWithWeek(), {
    'am I free for three hours from 2pm on Thursday': 'No.',
    'am I free tomorrow at 3:30 for half an hour': 'Yes.',
    'am I free tomorrow at 3:30 for 45 minutes': 'No.',
    'am I free for an hour on Friday': 'The free times',
    'am I free tomorrow from 1pm': 'No.',
    'am I free from 4 to 5 tomorrow': 'No.',
  });
});

it('leaves a question alone that only shares a word with an entry', async () => {
  const lab = await labWith();
  for (const question of ['was any service down yesterday', 'did we leave the lights on all night'])
    expect((await lab.ask(question)).text).not.toMatch(/calendar|Boiler service|Shopping List/);
});
