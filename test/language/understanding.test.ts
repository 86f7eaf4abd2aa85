import fc from 'fast-check';
import { expect, it } from 'vitest';
import { binary, entity, sampleHouse, sensor } from '../../src/demo/data/house.ts';
import { HomeAssistantStandIn } from '../../src/demo/servers/home-assistant.ts';
import { startLab, testClock } from '../support/lab.ts';

/** Every source is on, and the questions are routed as an owner's would be. */
async function startHome() {
  const [clock, house] = [testClock(), sampleHouse()];
  house.rooms.push({ name: 'Room 12' }, { name: "Sam's Room" }, { name: 'Shed' }, { name: 'Sunroom' });
  house.entities.push(
    entity('water_heater', 'Water Heater', 'eco', 'Utility Room', {
      attributes: { temperature: 60, current_temperature: 48 },
    }),
    entity('humidifier', 'Misty', 'on', 'Bedroom', { attributes: { humidity: 55, current_humidity: 41 } }),
    entity('fan', 'Cooker Hood', 'on', 'Kitchen'),
    entity('fan', 'Range Hood', 'off', 'Kitchen'),
    entity('switch', 'Pond Switch', 'off', 'Garden'),
    entity('light', 'Spots', 'on', 'Room 12'),
    entity('person', 'Robin', 'Work'),
    entity('media_player', 'Sonos', 'playing', 'Sunroom', {
      attributes: { media_title: 'Low Tide', volume_level: 0.3 },
    }),
    sensor('temperature', 'Aqara 7', '16.1 °C', "Sam's Room"),
    sensor('temperature', 'Shed Temperature', '3 °C', 'Shed'),
    sensor('temperature', 'Deep Freeze', '-19 °C', 'Shed'),
    sensor('temperature', 'Cylinder Temperature', '58 °C', 'Sunroom'),
    sensor('voltage', 'Starter Battery', '12.6 V', 'Shed'),
    sensor('', 'Nordpool', '0.31 EUR/kWh'),
    sensor('', 'Softener Regenerations', '12'),
    entity('number', 'Powerbank Battery Reserve', '20', undefined, { attributes: { unit_of_measurement: '%' } }),
    sensor('', 'Proxmox Processor use', '14 %'),
    binary('moisture', 'Cellar Leak', 'on', undefined, { minutesAgo: 9 }),
  );
  const lab = await startLab({ clock, backends: { ha: new HomeAssistantStandIn(clock, house) } });
  await Promise.all(['ha', 'uptime'].map((source) => lab.ask('status', { source })));
  return lab;
}

const openingOf = ({ text }) => text.split('\n')[0];

async function expectAnswers(table) {
  const [lab, lines] = [await startHome(), {}];
  for (const question of Object.keys(table)) lines[question] = openingOf(await lab.ask(question));
  expect(lines).toEqual(table);
}

it('drops no qualifier, exception or comparison', () =>
  expectAnswers({
    'is the AC running': 'No. Thermostat is in heat mode and heating, set to 21 °C, reading 20.5 °C.',
    'are the blinds completely open': 'No. Living Room Blinds are open (70%).',
    'are most services up':
      'Yes. 7 of 8 services are up: Plex, NAS, Router, Pi-hole, Nextcloud, Vaultwarden and Proxmox.',
    'is the water heater set above 50 degrees': 'Yes. Water Heater is in eco mode, set to 60 °C, reading 48 °C.',
    'what humidity is misty aiming for': 'Misty is set to 55%.',
    'ignoring the rear door, are the doors locked': 'Yes. Front Door Lock is locked. That leaves out Back Door Lock.',
    'apart from the pond switch, are any switches on': 'No. Coffee Machine is off. That leaves out Pond Switch.',
    'are the windows closed, including the garage door':
      'No. Office Window is open, Bedroom Window is closed and Garage Door is closed.',
    'is the office warmer than the bedroom': 'Yes. Office Temperature is 22.4 °C. Bedroom Temperature is 18.9 °C.',
    'is it warmer inside than outside':
      'Yes. Thermostat is reading 20.5 °C, Office Temperature is 22.4 °C, Living Room Temperature is 20.8 °C and 2 more. Outdoor Temperature is 7.5 °C.',
    'is the office within 20 to 24': 'Yes. Office Temperature is 22.4 °C.',
    'show me the lights that are off':
      '3 of 8 lights are off: Living Room Ceiling, Bedroom Light and Guest Bedroom Light. Garden Lights are unreachable.',
    'list all the lights that are on upstairs': 'Desk Lamp is on.',
    'name any windows we left open': 'Office Window is open.',
    'of the lights that are on, which is brightest':
      'Kitchen Light is on (80%), the brightest. Garden Lights are unreachable.',
    'which bedroom is coldest': "The coldest room is Sam's Room, at 16.1 °C.",
    'which room is warmest': 'The warmest room is Office, at 22.4 °C.',
    'has Robin left work': 'No. Robin is away, at Work.',
    'are Sam and Alex both away': 'No. Alex is home and Sam is away.',
    'which blinds are up at all': 'Living Room Blinds are open (70%).',
    'has the washing finished': 'No. Washing Machine is running.',
    'is anything broken or offline':
      'Yes. 2 things are not working: Jellyfin is down and Garden Lights are unreachable.',
    'apart from the desk lamp, are any lights on in the office': 'No. There is no other. Desk Lamp (Office) is on.',
    "which lock didn't we lock": 'Back Door Lock is unlocked.',
    'what temperature are we keeping the water heater at': 'Water Heater is in eco mode, set to 60 °C, reading 48 °C.',
    'is the shed below 5 degrees': 'Yes. Shed Temperature is 3 °C.',
    'how many volts is the starter battery': 'Starter Battery is 12.6 V.',
    'is anything playing up at the house': expect.stringMatching(/^Yes\. .*Garden Lights are unreachable/),
    'are the lights off everywhere': expect.stringMatching(/^No\./),
    'what does electricity cost right now': 'Nordpool is 0.31 EUR/kWh.',
    'how many regenerations has the softener': 'Softener Regenerations are 12.',
    'which battery is lowest': expect.stringMatching(/^Hallway Smoke Alarm Battery is 12%/),
    'how much is the house using': 'Mains Power is 640 W.',
    'what is the warmest temperature of the shed': 'Shed Temperature is 3 °C.',
    'are any lights on in room 12': 'Yes. Spots (Room 12) are on.',
  }));

it('reads past hesitations, misheard words and what is said around the question', () =>
  expectAnswers({
    'is the back door uh locked': 'No. Back Door Lock is unlocked.',
    'proxmox CPU': 'Proxmox Processor use is 14%.',
    "what's the humid a tea in the office": 'Office Humidity is 44%.',
    'is the coffee machine of': 'Yes. Coffee Machine is off.',
    'is the robot vacuum back on its dock': 'Yes. Robot Vacuum is docked.',
    "it's getting dark out there, is the garage door shut": 'Yes. Garage Door is closed.',
    'the gas bill was awful last month, how warm is the living room': 'Living Room Temperature is 20.8 °C.',
    'I had no idea the back door was unlocked, how long has it been like that':
      'Back Door Lock is unlocked, and has been for 25 minutes, since 9:35 am.',
    'I know about the back door, are the other doors locked':
      'Yes. Front Door Lock is locked. That leaves out Back Door Lock.',
    'the plumber wants to know what the water heater is set to':
      'Water Heater is in eco mode, set to 60 °C, reading 48 °C.',
    'did Sam leave the office window open': 'Office Window is open.',
    'when did the cellar start leaking': 'Cellar Leak is wet, and has been for 9 minutes, since 9:51 am.',
    'what is this song': 'Sonos is playing "Low Tide".',
    'how cold is it out there': 'Outdoor Temperature is 7.5 °C.',
  }));

it('says what it lacks or did not understand, and claims nothing', async () => {
  await expectAnswers({
    'how full is the house battery': expect.stringMatching(/^Home Assistant has no/),
    'how full is the NAS': expect.not.stringMatching(/^NAS is up/),
    'is the oven on': 'Home Assistant has nothing called "oven".',
    'how many miles are left in the front door lock battery':
      'Home Assistant does not report that in mi. Front Door Lock is locked.',
    'is the garden being watered': 'Home Assistant has no sprinklers in Garden.',
    'is the kitchen light flickering':
      'I can\'t tell: I did not understand "flickering". What I can say is that Kitchen Light is on (80%).',
    'how hot is the barn in fahrenheit': 'Home Assistant has no temperature readings for "barn".',
    'set a timer for 10 minutes':
      'Hearthgraph only reads, so nothing was changed. Home Assistant has nothing called "timer".',
  });
  const lab = await startHome();
  expect(await lab.ask('is the kitchen light flickering')).toMatchObject({ understood: null, unread: ['flickering'] });
  expect(await lab.ask('is the kitchen light on')).toMatchObject({ understood: 'Kitchen Light is on', unread: [] });
});

it.each([
  'how humid should a bathroom be',
  'how much power does a washing machine use',
  'how long do smoke alarms last',
  'how does a water heater work',
])('leaves "%s" to the general sources', async (question) => {
  const { sections } = await (await startHome()).ask(question);
  expect(sections.map(({ source }) => source).join()).toMatch(/^(?:(?:kiwix|web),?)+$/);
});

const ANSWERED = [
  'is the back door locked',
  'are any windows open',
  'how many lights are on',
  'which lights are off upstairs',
  'is the office above 21 degrees',
  'how warm is the living room',
  'is anyone home',
  'are all the doors locked except the back door',
  'is Plex up',
  'what is the thermostat set to',
];
const question = fc.constantFrom(...ANSWERED);

function inserted(text, at, word) {
  const words = text.split(' ');
  return words.toSpliced(at % (words.length + 1), 0, word).join(' ');
}

it('gives the same answer with filler added', async () => {
  const lab = await startHome();
  const before = fc.constantFrom('', 'hey, ', 'ok so ', 'quick question, ', 'could you tell me, ', "I'm off to bed, ");
  const after = fc.constantFrom('', ' right now', ' please', ', thanks', ' at the moment', '?', ' by any chance');
  const hesitation = fc.constantFrom('um', 'uh', 'er', 'actually');
  const property = fc.asyncProperty(
    question,
    before,
    after,
    hesitation,
    fc.nat(9),
    async (plain, lead, tail, word, at) => {
      const padded = `${lead}${inserted(plain, at, word)}${tail}`;
      expect([padded, openingOf(await lab.ask(padded))]).toEqual([padded, openingOf(await lab.ask(plain))]);
    },
  );
  await fc.assert(property, { seed: 14, numRuns: 150 });
});

it('honours an added word that means something, or declines', async () => {
  const lab = await startHome();
  const meaningful = fc.constantFrom(
    ...'purple secretly flickering barely orangery zorblat wobbly wirelessly never yesterday neighbours'.split(' '),
  );
  const property = fc.asyncProperty(question, meaningful, fc.nat(9), async (plain, word, at) => {
    const changed = inserted(plain, at + 1, word);
    const [usual, answer] = [await lab.ask(plain), await lab.ask(changed)];
    const claims = answer.sections.some(({ source, status }) => /^(?:ha|uptime)$/.test(source) && status === 'OK');
    const isIgnored = claims && answer.unread.length === 0 && answer.understood === usual.understood;
    expect(isIgnored, changed).toBe(false);
    if (answer.unread.length > 0) expect(openingOf(answer), changed).not.toMatch(/^(?:Yes|No)\b|^\d/);
  });
  await fc.assert(property, { seed: 14, numRuns: 250 });
});
