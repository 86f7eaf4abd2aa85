import { expect, it } from 'vitest';
import { followedLab } from '../changes/support.ts';
import { startLab, testClock } from '../support/lab.ts';
import { runCommand } from '../support/process.ts';
import { houseWithBellAndList } from './house.ts';
import { addWatch, alertsOf } from './support.ts';

function fullLab() {
  const clock = testClock();
  const only = ['ha', 'uptime', 'forecast', 'news', 'docker', 'prometheus'];
  return startLab({ clock, only, backends: { ha: houseWithBellAndList(clock) } });
}

it('finds the alert among reasons, remarks and shorthand', async () => {
  const lab = await fullLab();
  for (const [condition, understood] of Object.entries({
    'back door opens => buzz me': 'Back Door is open',
    'I always forget the desk lamp. Could you text me if it is on after 11pm?':
      'Desk Lamp is on, between 23:00 and 06:00 (left out as a remark: "I always forget the desk lamp")',
    'The bedroom gets chilly, so warn me if the temperature is under 15':
      'Bedroom Temperature is under 15 (left out as a remark: "The bedroom gets chilly")',
    'Office CO2: lmk when it tops 900': 'Office CO2 is over 900',
    'the garage door opens so we can put the kettle on': 'Garage Door is open, with the reminder "put the kettle on"',
    'office humidity over 70, paper curls': 'Office Humidity is over 70 (left out as a remark: "paper curls")',
    'the garage door should be shut, let us know if not': 'Garage Door is not closed',
    'the bedroom gets too warm (over 24)': 'Bedroom Temperature is over 24',
    'the office is over 25 and the window is closed': 'Office Temperature is over 25 and Office Window is closed',
    'garage open Tue-Thu 6-8pm': 'Garage Door is open, between 18:00 and 20:00 on Tuesdays, Wednesdays and Thursdays',
    'a window is open at 11pm except the bedroom window': /^Office Window.* is open, at 23:00$/,
    'any service is down, besides Plex': /leaving out Plex/,
    "Plex is down. Don't ping me while the router is down": 'Plex is down, unless Router is down',
    "the desk lamp is on and we've both left": 'Desk Lamp is on and none of the 2 people is home',
    "I'm not home and nobody locked the front door": 'none of the 2 people is home and Front Door Lock is not locked',
    'the garage door finishes closing': 'Garage Door is closed',
    'the vacuum is away from its base for an hour': 'Robot Vacuum is not docked for 1 hour',
    'the bedroom is over 24 with the blinds down': 'Bedroom Temperature is over 24, while Living Room Blinds are down',
    'the office is more than 3 above the bedroom': 'Office Temperature is over 3° higher than the bedroom',
    'the office is below 60 degrees': 'Office Temperature is under 60 °F',
    'somebody comes home to an empty house': 'any of the 2 people is home',
    'the office CO2 jumps by 200 in half an hour': 'Office CO2 rises by at least 200 within 30 minutes',
    'While Alex is away, ping me when the desk lamp is on': 'Desk Lamp is on, while Alex is away',
    "we've all left and left the desk lamp on": 'none of the 2 people is home and Desk Lamp is on',
    'the back door is left open at 9pm': 'Back Door is open, at 21:00',
    'somebody cranks the thermostat up beyond 25': 'Thermostat is set to over 25',
    'alrt me if Plex is down, and again when it recovers': 'Plex is down, and when that ends',
    'how do I get notified when the garage door opens': 'Garage Door is open',
    "don't let us leave the back door unlocked": 'Back Door Lock is unlocked for 10 minutes',
    'frost warning': /^the forecast shows freezing temperatures in the next 24 hours/,
    'flood alert': 'Utility Room Leak is wet',
    'the office is stuffy': 'Office CO2 is over 1000 ppm',
    'no one home but movement in the hallway': /^none of the 2 people is home and Hallway Motion/,
    'it falls below 3 outside at night': 'Outdoor Temperature is under 3, between 22:00 and 06:00',
    'Sam gets home and the garage door is open': 'Sam is home, beginning while Garage Door is open',
    'remind me to fetch the parcel when the doorbell rings':
      'Doorbell is triggered, with the reminder "fetch the parcel"',
    'we forget to shut the garage door': 'Garage Door is open for 10 minutes',
    'I leave the desk lamp on': 'Desk Lamp is on for 1 hour',
    'the garage door is open outside of 8am-6pm': 'Garage Door is open, except between 08:00 and 18:00',
    '2+ windows open': 'at least 2 of the 2 windows are open',
    'a container crashes': /^any of the \d+ containers has crashed$/,
    'something must be wrong if the mains power is over 9000 W':
      'Mains Power is over 9000 W (left out as a remark: "something must be wrong")',
    'Fire alert: the smoke alarm goes off': 'Hallway Smoke Alarm is triggered (left out as a remark: "Fire alert")',
    'the router drops out for 5 minutes': 'Router is down for 5 minutes',
    "the vacuum's done cleaning": 'Robot Vacuum is finished',
    "any service is down apart from Plex, we don't use it": /leaving out Plex, is down \(left out/,
    'the nas runs low on memory, like above 80%': 'the memory use of nas is over 80%',
    'the office is over 26, my violin lives in there': /^Office Temperature is over 26 \(left out as a remark/,
    'it is under 1 outside. The dahlias are not in yet': /^Outdoor Temperature is under 1 \(left out as a remark/,
    'heads up please when Plex is down': 'Plex is down',
    'there is water in the utility room': 'Utility Room Leak is wet',
    'somebody turns the thermostat lower than 12': 'Thermostat is set to under 12',
    'the office is hotter than 28 or colder than 14': 'Office Temperature is over 28 or Office Temperature is under 14',
    'the lock battery is at 12% or lower': 'Front Door Lock Battery is at most 12%',
    'the lock battery hits 12% or less': 'Front Door Lock Battery is at most 12%',
    'tell me each time the garage door opens on weekends': /^Garage Door is open.* weekends$/,
    "Sam gets home and the garage door isn't closed": 'Sam is home, beginning while Garage Door is not closed',
    'the shopping list is over 12': /12 (?:open items|things)/,
  }))
    expect.soft(await addWatch(lab, condition), condition).toMatchObject({
      watch: { understood: typeof understood === 'string' ? understood : expect.stringMatching(understood) },
    });
});

it('sets nothing aside that could change the meaning, and takes no reading that the words do not say', async () => {
  const lab = await fullLab();
  for (const condition of [
    'never warn me when the garage door opens',
    'stop alerting me if Plex is down',
    'We are in Spain next week. Tell me if the garage door opens',
    'tell me if the front door opens. The garage too',
    'if the garage door is open, shut it',
    'when the doorbell rings, turn on a light',
    'The shed is draughty, so tell me if it drops below 5',
    'Alex gets home to an empty house',
    'we do not want to hear when the garage door opens',
    'no need to warn me when Plex is down',
    "the garage door is open, it's snowing",
    'The NAS is often down. Tell me if any other service is down',
    'any service is down. We hardly use Plex',
    "the desk lamp is on while I'm working",
    'a motion event starts',
    'the back door opens from the outside',
    'Alex opens the garage door',
    'the bedroom temperature falls 2 degrees',
    'the garage door fails to close',
    'the garage door opens and then the back door opens',
    'the desk lamp is on from 5 to 8',
    'the garage door is open longer than the back door',
    'the office temperature drops',
    'the back door is open, the children have gone out',
    'the garage door opens, the van is not there',
    'there is water in the kettle',
    'the nas is running out of ram, say under 10%',
    "any service is down, I don't care about that one",
    // What would be left out has a thing, a place, a time, a number or a condition of its own.
    'I keep forgetting the back door. Tell me if the garage door is open',
    'The shed gets damp, so tell me if humidity is over 70',
    'The freezer must be broken if the mains power is under 50 W',
    'tell me if a window is open because the nursery gets cold',
    'tell me if the garage is open after 9am. I leave early on weekdays',
    'tell me if the office is over 25, it hit thirty last summer',
    "tell me if the garage opens because we're away",
    "tell me when the washer finishes so I can hang it out if it's dry",
    'tell me if the back door opens so I can catch the cat at night',
  ])
    expect.soft((await addWatch(lab, condition)).watch, condition).toBeNull();
});

it('shows a remark wherever the watch is shown, and sends only the reminder with its alerts', async () => {
  const lab = await followedLab({ only: ['ha'] });
  const condition = 'the garage door opens so I can wave, I keep forgetting';
  const name = 'Garage Door is open, with the reminder "wave"';
  const shown = `${name} (left out as a remark: "I keep forgetting")`;
  const messages = [{ role: 'user', content: `alert me if ${condition}` }];
  const { message } = await (await lab.post('/api/chat', { messages, stream: false })).json();
  expect(message.content).toBe(`Shall I watch for this: ${shown}?`);
  await addWatch(lab, condition);
  expect((await lab.data('{ watches { name understood } }')).watches).toEqual([{ name, understood: shown }]);

  lab.ha.set('cover.garage_door', 'open');
  await expect.poll(async () => (await alertsOf(lab)).map(({ title }) => title)).toEqual([`Alert: ${name}`]);

  await lab.app.close();
  expect((await runCommand(['watch'], { DATA_DIR: lab.environment.DATA_DIR, PORT: '0' })).stdout).toContain(shown);
  await lab.start();
  await lab.data('mutation { watchEdit(id: "1", condition: "the garage door opens") { userErrors { message } } }');
  expect((await lab.data('{ watches { understood } }')).watches).toEqual([{ understood: 'Garage Door is open' }]);
});
