import { expect, it } from 'vitest';
import { startLab, testClock } from '../support/lab.ts';
import { houseWithBellAndList } from './house.ts';
import { addWatch } from './support.ts';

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
      'Desk Lamp is on, between 23:00 and 06:00',
    'The bedroom gets chilly, so warn me if the temperature is under 15': 'Bedroom Temperature is under 15',
    'Office CO2: lmk when it tops 900': 'Office CO2 is over 900',
    'the garage door opens so we can put the kettle on': 'Garage Door is open',
    'office humidity over 70, paper curls': 'Office Humidity is over 70',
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
    'remind me to fetch the parcel when the doorbell rings': 'Doorbell is triggered',
    'we forget to shut the garage door': 'Garage Door is open for 10 minutes',
    'I leave the desk lamp on': 'Desk Lamp is on for 1 hour',
    'the garage door is open outside of 8am-6pm': 'Garage Door is open, except between 08:00 and 18:00',
    '2+ windows open': 'at least 2 of the 2 windows are open',
    'a container crashes': /^any of the \d+ containers has crashed$/,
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
  ])
    expect.soft((await addWatch(lab, condition)).watch, condition).toBeNull();
});
