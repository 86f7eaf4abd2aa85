import { expect, it } from 'vitest';
import { startLab, testClock } from '../support/lab.ts';
import { houseWithBellAndList } from './house.ts';
import { addWatch, notifyingLab, untilStatus } from './support.ts';

function fullLab() {
  const clock = testClock();
  return startLab({ clock, only: ['ha', 'uptime', 'forecast', 'news'], backends: { ha: houseWithBellAndList(clock) } });
}

it('keeps every part of an alert, however it is put', async () => {
  const lab = await fullLab();
  for (const [condition, understood] of Object.entries({
    'pester me whenever the back door is ever unlocked': 'Back Door Lock is unlocked',
    'when the garage door opens, give us a nudge': 'Garage Door is open',
    'keep an eye on the garage door and text me when it opens': 'Garage Door is open',
    'we go out with the desk lamp still on': 'none of the 2 people is home, while Desk Lamp is on',
    'Sam leaves without closing the garage door': 'Sam is away, beginning while Garage Door is not closed',
    'the coffee machine is on in an empty home': 'Coffee Machine is on, while none of the 2 people is home',
    'the back door opens while Alex is alone at home': 'Back Door is open, beginning while only Alex is home',
    'the first one of us comes home': 'any of the 2 people is home',
    "Alex hasn't left the house by 8:15": 'Alex is home, at 08:15',
    "Alex isn't home by 10:30": 'Alex is not home, at 22:30',
    'water on the floor in the utility room': 'Utility Room Leak is wet',
    'say when the garage door opens': 'Garage Door is open',
    'anybody presses the bell': 'Doorbell is triggered',
    'the doorbell gets pushed': 'Doorbell is triggered',
    'the intruder alarm is triggered': 'House Alarm is triggered',
    'the desk lamp is on in the daytime': 'Desk Lamp is on, between sunrise and sunset',
    "the garage door's been open over five minutes": 'Garage Door is open for 5 minutes',
    'the lock battery is 30% or lower': 'Front Door Lock Battery is at most 30%',
    "the desk lamp is on after we've left": 'Desk Lamp is on, while none of the 2 people is home',
    'Nextcloud breaks': 'Nextcloud is broken',
    'the desk lamp is on after 1am on Saturday night': 'Desk Lamp is on, between 01:00 and 06:00 on Sundays',
    'the desk lamp is on after 11pm on school nights': /on Mondays, Tuesdays, Wednesdays, Thursdays and Sundays$/,
    'the desk lamp is on during the day, say 11 to 5': 'Desk Lamp is on, between 11:00 and 17:00',
    'the bedroom is colder than the thermostat setting': /lower than the thermostat's set point$/,
    'somebody turns the thermostat up above 24': 'Thermostat is set to over 24',
    'either the office temperature or the bedroom temperature is over 28':
      'Office Temperature is over 28 or Bedroom Temperature is over 28',
    'the bedroom temperature is dropping quickly, say 2 degrees in an hour': /falls by at least 2° within 1 hour$/,
    'the office temperature is stuck over 27 for an hour': 'Office Temperature is over 27 for 1 hour',
    'the garage door is open, ignoring anything shorter than 3 minutes': 'Garage Door is open for 3 minutes',
    'no one has vacuumed for 5 days': 'Robot Vacuum has not been running for 5 days',
    'at least 3 lights are on simultaneously': 'at least 3 of the 7 lights are on',
    'the front door is opened or shut': 'Front Door is open, and when that ends',
    'create an alert for when the back door opens': 'Back Door is open',
    'text us should the garage door be open overnight': 'Garage Door is open, between 22:00 and 06:00',
    "it's been over 4 days since the vacuum last ran": 'Robot Vacuum has not been running for 4 days',
    'the bedroom is 2 degrees warmer than 30 minutes ago': /rises by at least 2° within 30 minutes$/,
    "the desk lamp is on unless it's the weekend": 'Desk Lamp is on, on weekdays',
    'a story mentions both ZFS and RAID': 'a new story mentions "ZFS" and "RAID"',
    'snow is on the way tomorrow': /^the forecast shows snow tomorrow/,
    'tell me about any story on a Debian or Ubuntu release':
      'a new story mentions "Debian" and "release" or "Ubuntu" and "release"',
  }))
    expect.soft(await addWatch(lab, condition), condition).toMatchObject({
      watch: { understood: typeof understood === 'string' ? understood : expect.stringMatching(understood) },
    });
});

it('takes a leak sensor that trips for one that is wet', async () => {
  const lab = await notifyingLab();
  expect((await addWatch(lab, 'a leak sensor trips')).watch.status).toBe('CLEAR');
  lab.ha.set('binary_sensor.utility_room_leak', 'on');
  await untilStatus(lab, 'FIRING');
});

it('refuses an alert of which a part would be lost', async () => {
  const lab = await fullLab();
  for (const condition of [
    'we get back and a window is open',
    'I go to bed with the garage door open',
    'any window opens or closes',
    'the front door opens or closes at night',
    'the desk lamp is on by 8:30',
    'Home Assistant goes offline',
    'there is a desk lamp',
  ])
    expect.soft((await addWatch(lab, condition)).watch, condition).toBeNull();
});

it.each(['look when the garage door is open', 'the first person is back home'])(
  'makes no other watch of "%s"',
  async (condition) => {
    const { watch } = await addWatch(await fullLab(), condition);
    expect(watch?.understood ?? '').not.toMatch(/services|highest/);
  },
);
