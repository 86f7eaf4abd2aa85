import { expect, it } from 'vitest';
import { binary, entity } from '../../src/demo/data/house.ts';
import { KumaStandIn } from '../../src/demo/servers/kuma.ts';
import { startLab, testClock } from '../support/lab.ts';
import { begins, expectLines, houseOf, verdictsOn } from './ha-support.ts';
import { brandedHouse, oddMonitors } from './other-home.ts';

it('takes no quiet alarm for an answer about another', async () => {
  await expectLines(await houseOf(brandedHouse()), 'ha', {
    'any alarms going off':
      'Yes. Govee Water Sensor Moisture is wet and First Alert ZCOMBO CO Detected is detecting carbon monoxide.',
    'is there carbon monoxide': 'Yes. First Alert ZCOMBO CO Detected is detecting carbon monoxide.',
    'is there a fire': 'No. First Alert ZCOMBO Smoke Detected is clear.',
    'is there a gas leak': 'Home Assistant has no gas alarms.',
    'is the alarm armed away': 'No. Ring Alarm is armed home.',
    'is the alarm armed home': 'Yes. Ring Alarm is armed home.',
  });
});

it('finds things under their makers’ names, and answers for no other thing', async () => {
  await expectLines(await houseOf(brandedHouse()), 'ha', {
    'is the front door locked': 'Yes. Yale Assure Lock is locked.',
    'is the garage door locked': begins("Can't tell."),
    'whats the temperature in the garage': 'Home Assistant has no temperature readings in Garage.',
    'is the kitchen door closed': 'Yes. Schlage Encode Back Door Door (Kitchen) is closed.',
    'is emmas window open': "Yes. Ecolink Sensor 12 (Emma's Room) is open.",
    'is the no 2 bedside on': 'No. No 2 Bedside is off.',
    'is the washer done': 'No. Washer Machine State is running.',
    'is the dryer done': 'Yes. Dryer Machine State is stopped.',
    'is the house empty': 'No. Dan is home.',
    'is the back door lock working': 'No. Schlage Encode Back Door is jammed.',
    'is everything working':
      'No. 4 things are not working: Schlage Encode Back Door is jammed, Roborock S7 is reporting a problem, August Smart Lock Pro is unreachable and Porch Light is unreachable.',
    'is there a leak in the attic': expect.stringContaining('Govee Water Sensor Moisture is wet.'),
    'is the coffee maker on standby':
      'Home Assistant does not report whether it is idle. Kasa Plug Coffee Maker is on.',
    'what are the panels generating': 'Home Assistant has no power readings for "panels generating".',
    'is will home': 'No. Will is away.',
    'whats dans phone battery': "Dan's iPhone Battery Level is 64%.",
  });
});

it('reads scales, ranges, degrees and exceptions as such, and not as names', async () => {
  await expectLines(await houseOf(brandedHouse()), 'ha', {
    'basement temperature in celsius': 'Govee H5075 Temperature (Basement) is 12.8 °C.',
    'is the basement between 50 and 60 degrees': 'Yes. Govee H5075 Temperature (Basement) is 55 °F.',
    'is the basement between 56 and 60 degrees': 'No. Govee H5075 Temperature (Basement) is 55 °F.',
    'is it 55 degrees in the basement': 'Yes. Govee H5075 Temperature (Basement) is 55 °F.',
    'is the basement colder than the bedroom':
      'Yes. Govee H5075 Temperature (Basement) is 55 °F. Ecobee Remote Sensor Temperature is 66 °F.',
    'is the ceiling fan above 50 percent': 'No. Ceiling Fan is on (33%).',
    'is the ceiling fan at 33 percent': 'Yes. Ceiling Fan is on (33%).',
    'is the thermostat on cool': 'No. Ecobee is in auto mode and idle, set between 68 °F and 75 °F, reading 69 °F.',
    'is the thermostat set to 72':
      "Can't tell. Ecobee is in auto mode and idle, set between 68 °F and 75 °F, reading 69 °F.",
    'are two doors open': '3 of 6 doors are open: Patio Slider, Ecolink Sensor 12 and ratgdo 4f2a Door.',
    'are most lights off':
      'Yes. 5 of 8 lights are off: Hue Color Lamp 2, Kitchen Island Pendants, Washer and Dryer Light, No 2 Bedside and Path. Porch Light is unreachable.',
    'lock the doors and turn off the lights':
      'Hearthgraph only reads, so nothing was changed. Patio Slider is open, Ecolink Sensor 12 is open, ratgdo 4f2a Door is open, Hue Color Lamp 1 is on and 9 more. Porch Light is unreachable.',
    'are the blinds down': 'Yes. Lutron Serena is closed.',
    'is the garage half open': 'Home Assistant does not report its position. ratgdo 4f2a Door (Garage) is open.',
    'how long has the garage been open': 'ratgdo 4f2a Door (Garage) is open, and has been for at least 3 hours.',
    'is anyone other than dan home': 'No. Emma is away, at School; Will is away. That leaves out Dan.',
    'are all the lights off except the kitchen': 'No. Hue Color Lamp 1 is on. Porch Light is unreachable.',
    'is anything open except the sauna':
      'Home Assistant has nothing called "sauna". Among doors and windows, it has Aqara Door Sensor Contact, Patio Slider, Schlage Encode Back Door Door, LG Refrigerator Door, Ecolink Sensor 12, ratgdo 4f2a Door and Aqara Window Sensor Contact.',
  });
});

it('gives no comfort that a group’s member or an open door contradicts', async () => {
  const group = (name, state, ...members) =>
    entity('light', name, state, undefined, { attributes: { entity_id: members } });
  const lab = await houseOf({
    rooms: [],
    entities: [
      group('Landing Light', 'off', 'light.bulb_a', 'light.bulb_b'),
      entity('light', 'Bulb A', 'off'),
      entity('light', 'Bulb B', 'unavailable'),
      group('Outdoor Lights', 'on', 'light.porch', 'light.steps'),
      entity('light', 'Porch', 'off'),
      entity('light', 'Steps', 'on'),
      entity('lock', 'Side Door Lock', 'locked'),
      binary('door', 'Side Door', 'on'),
      entity('lock', 'Front Door Lock', 'locked'),
      binary('window', 'Loft Window', 'off'),
      binary('opening', 'Contact 7', 'on'),
    ],
  });
  const table = {
    'the landing light is off': 'UNKNOWN',
    'the outdoor lights are off': 'NO',
    'the side door is locked': 'UNKNOWN',
    'the doors are locked': 'UNKNOWN',
    'the front door is locked': 'YES',
    'the windows are closed': 'UNKNOWN',
    'no window is open': 'UNKNOWN',
    'the loft window is closed': 'YES',
  };
  expect(await verdictsOn(lab, table)).toEqual(table);
  await expectLines(lab, 'ha', {
    'is the side door locked': "Can't tell. Side Door Lock is locked. But Side Door is open.",
  });
});

it('judges a crossing by any one reading, and no condition that it has only partly read', async () => {
  const table = {
    'the temperature inside drops below 60': 'UNKNOWN',
    'the garage door opens at night': 'UNKNOWN',
    'the garage door changes': 'UNKNOWN',
  };
  const lab = await houseOf(brandedHouse());
  expect(await verdictsOn(lab, table)).toEqual(table);
  await expectLines(lab, 'ha', {
    'the garage door changes': `I can't tell: I did not understand "changes". What I can say is that ratgdo 4f2a Door (Garage) is open.`,
  });
});

it('does not answer for a house that has only partly loaded', async () => {
  const lab = await houseOf(brandedHouse(), ({ ha }) => {
    ha.commands.get_config = () => ({ version: '2026.7.0', state: 'NOT_RUNNING' });
  });
  const { success, text } = await lab.ask('are the doors locked', { source: 'ha' });
  expect({ success, text }).toEqual({ success: false, text: expect.stringContaining('still starting') });
});

it('reads monitors’ names whole, and leaves out what is excepted', async () => {
  const clock = testClock();
  const lab = await startLab({ only: ['uptime'], clock, backends: { uptime: new KumaStandIn(clock, oddMonitors()) } });
  await expectLines(lab, 'uptime', {
    'is no-ip updater up': begins('Yes. No-IP Updater is up'),
    'is backup and sync up': begins('No. Backup and Sync is down'),
    'is pihole up': 'No. pi-hole Admin is down. pi-hole DNS is up.',
    'is the web server up': '"web server" is not monitored, so its state is unknown.',
    'is the website up': '"website" is not monitored, so its state is unknown.',
    'how many services are down':
      '4 of 14 services are down: pi-hole Admin, Backup and Sync, Plex Remote and Work VPN. NAS (SMB) is pending. Nextcloud is in maintenance.',
    'which services are not down':
      '8 of 14 services are not down: Home Assistant, pi-hole DNS, NAS (Web UI), Internet, blog.example.com, No-IP Updater and 2 more. NAS (SMB) is pending. Nextcloud is in maintenance.',
    'is everything except plex remote up':
      'No. pi-hole Admin, Backup and Sync and Work VPN are down. NAS (SMB) is pending. Nextcloud is in maintenance.',
  });
});

it('tells like monitors apart, and gives no yes to words that it passed over', async () => {
  const clock = testClock();
  const monitors = [
    { name: 'Media', status: 'up', group: true },
    { name: 'Plex', status: 'up', parent: 'Media' },
    { name: 'Plex', status: 'down' },
    { name: '🎬', status: 'down' },
    { name: '10.0.1.11', status: 'up' },
    { name: 'Gitea', status: 'up' },
    { name: 'Vault', status: 'up' },
  ];
  const lab = await startLab({ only: ['uptime'], clock, backends: { uptime: new KumaStandIn(clock, monitors) } });
  await expectLines(lab, 'uptime', {
    'is plex down': 'Partly. Plex (monitor 3) is down. Plex (Media) is up.',
    'is sonarr up': '"sonarr" is not monitored, so its state is unknown.',
    'is 10.0.11.1 up': '"10.0.11.1" is not monitored, so its state is unknown.',
    'is 10.0.1.11 up': begins('Yes. 10.0.1.11 is up'),
    'is gitea acting up': begins('No. Gitea is up'),
    'is gitea stopped': begins('No. Gitea is up'),
    'is gitea up externally':
      'I can\'t tell: I did not understand "externally". What I can say is that Gitea is up, since Sunday 10:00 am (3 days).',
    'is gitea down while vault is up': 'I can\'t tell: I did not understand "while" and "up".',
  });
});
