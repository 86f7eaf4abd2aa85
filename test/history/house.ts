import { binary, entity, sensor } from '../../src/demo/data/house.ts';
import { HomeAssistantStandIn } from '../../src/demo/servers/home-assistant.ts';
import { DAY, HOUR, MINUTE } from '../../src/platform/clock.ts';
import { localTime } from '../../src/platform/text/phrasing.ts';
import { startLab, testClock } from '../support/lab.ts';

export const ZONE = 'America/New_York';
/** A Wednesday, 5:30 pm. The clocks went forward on Sunday. */
export const NOW = Date.parse('2027-03-17T21:30:00Z');

/** A time on the wall clock, some days ago. */
export function at(daysAgo, time) {
  const [hour, minute] = time.split(':').map(Number);
  return localTime(NOW, ZONE).minus({ days: daysAgo }).set({ hour, minute }).toMillis();
}

/** Gives an entity a past, whose last row is its present state. */
export function lived(sample, rows) {
  const [since, state, attributes = sample.attributes] = rows.at(-1);
  return { ...sample, state, attributes, past: rows.slice(0, -1), minutesAgo: (NOW - since) / MINUTE };
}

/** The same turns on each of the last days, as far as they have come. */
const daily = (days, turns, more = []) =>
  [
    ...Array.from({ length: days + 1 }, (_, ago) =>
      Object.entries(turns).map(([time, state]) => [at(ago, time), state]),
    ).flat(),
    ...more,
  ]
    .filter(([time]) => time <= NOW)
    .sort(([one], [other]) => one - other);

/** A meter that is read each hour, and rises at a rate in units an hour. */
function meter(days, rateAt, resetAt = Infinity) {
  const rows = [];
  for (let [time, total] = [at(days, '0:00') - MINUTE, 1000]; time <= NOW; time += HOUR) {
    total = (time - HOUR < resetAt && time >= resetAt ? 0 : total) + rateAt(time);
    rows.push([time, total.toFixed(3)]);
  }
  return rows;
}

const heat = (hvac_action, temperature, current_temperature) => ({ hvac_action, temperature, current_temperature });
const ring = (daysAgo, time) => [at(daysAgo, time), new Date(at(daysAgo, time)).toISOString()];

export const livedInHouse = () => ({
  config: { time_zone: ZONE, currency: 'USD' },
  rooms: ['Hall', 'Kitchen', 'Garage', 'Nursery', 'Study', 'Laundry', 'Garden'].map((name) => ({ name })),
  energy: {
    sources: [
      { type: 'grid', stat_energy_from: 'sensor.grid_energy', number_energy_price: 0.2 },
      { type: 'solar', stat_energy_from: 'sensor.solar_energy' },
    ],
    rates: {},
  },
  entities: [
    lived(
      sensor('temperature', 'Garage Temperature', '0 °C', 'Garage'),
      daily(70, { '0:00': '6', '4:00': '4', '8:00': '8', '14:00': '12', '20:00': '8' }, [
        [at(0, '5:00'), '-1.5'],
        [at(0, '6:00'), '3'],
        [at(40, '15:00'), '19'],
      ]),
    ),
    lived(
      sensor('temperature', 'Study Temperature', '0 °C', 'Study'),
      daily(70, { '0:00': '18', '9:00': '21', '18:00': '19' }, [
        [at(0, '16:45'), '22'],
        [at(0, '17:15'), '23'],
      ]),
    ),
    lived(
      sensor('temperature', 'Nursery Temperature', '0 °C', 'Nursery'),
      daily(5, { '0:00': '19', '12:00': '20' }, [[at(1, '6:00'), 'unavailable']]),
    ),
    lived(
      sensor('temperature', 'Freezer Temperature', '0 °C', 'Kitchen'),
      daily(70, { '0:00': '-19', '12:00': '-18' }, [[at(0, '16:00'), '-9']]),
    ),
    lived(
      sensor('humidity', 'Laundry Humidity', '0 %', 'Laundry'),
      daily(30, { '0:00': '50', '10:00': '70', '12:00': '55' }),
    ),
    lived(sensor('temperature', 'Outdoor Temperature', '0 °C', 'Garden'), daily(70, { '0:00': '2', '12:00': '10' })),
    lived(
      sensor('battery', 'Doorbell Battery', '0 %', 'Hall'),
      Array.from({ length: 20 }, (_, day) => [at(19 - day, '3:00'), String(90 - 2 * day)]),
    ),
    lived(
      sensor('energy', 'Grid Energy', '0 kWh'),
      meter(70, (time) => (time > at(2, '0:00') ? 1 : 0.5)),
    ),
    lived(
      sensor('energy', 'Solar Energy', '0 kWh'),
      meter(70, (time) => (localTime(time, ZONE).hour === 12 ? 3 : 0)),
    ),
    lived(
      sensor('energy', 'Dryer Energy', '0 kWh', 'Laundry'),
      meter(20, () => 0.1, at(1, '12:00')),
    ),
    lived(
      sensor('water', 'Water Meter', '0 L'),
      meter(20, () => 10),
    ),
    lived(
      sensor('power', 'Dishwasher Power', '0 W', 'Kitchen'),
      daily(9, { '0:00': '0', '20:00': '1200', '20:30': '2', '20:35': '1200', '21:00': '0' }),
    ),
    lived(
      binary('door', 'Front Door', 'off', 'Hall'),
      daily(12, { '8:00': 'on', '8:01': 'off', '17:00': 'on', '17:02': 'off' }, [
        [at(1, '22:00'), 'on'],
        [at(1, '22:25'), 'off'],
      ]),
    ),
    lived(binary('window', 'Nursery Window', 'off', 'Nursery'), [
      [at(9, '9:00'), 'off'],
      [at(4, '10:00'), 'on'],
      [at(4, '13:00'), 'off'],
      [at(1, '9:00'), 'unavailable'],
      [at(1, '11:00'), 'off'],
    ]),
    lived(
      binary('motion', 'Hall Motion', 'off', 'Hall'),
      daily(9, { '7:30': 'on', '7:32': 'off', '17:01': 'on', '17:05': 'off' }),
    ),
    lived(binary('running', 'Washing Machine', 'off', 'Laundry'), [
      [at(9, '9:00'), 'off'],
      [at(3, '10:00'), 'on'],
      [at(3, '11:30'), 'off'],
      [at(1, '10:00'), 'on'],
      [at(1, '11:15'), 'off'],
    ]),
    lived(
      entity('lock', 'Front Door Lock', '', 'Hall'),
      daily(9, { '7:59': 'unlocked', '8:02': 'locked', '16:59': 'unlocked', '17:03': 'locked' }),
    ),
    lived(
      entity('light', 'Kitchen Light', '', 'Kitchen'),
      daily(9, { '6:30': 'on', '8:00': 'off', '18:00': 'on', '22:00': 'off' }),
    ),
    lived(entity('light', 'Night Light', '', 'Nursery'), daily(9, { '6:00': 'off', '19:00': 'on' })),
    lived(
      entity('media_player', 'TV', '', 'Study', { attributes: { device_class: 'tv' } }),
      daily(9, { '19:00': 'playing', '21:15': 'off' }),
    ),
    lived(
      entity('climate', 'Thermostat', '', 'Hall'),
      Array.from({ length: 9 }, (_, day) => [
        [at(8 - day, '6:00'), 'heat', heat('heating', 21, 17)],
        [at(8 - day, '7:30'), 'heat', heat('idle', 21, 21)],
        [at(8 - day, '9:00'), 'heat', heat('idle', 16, 20)],
      ]).flat(),
    ),
    lived(entity('event', 'Doorbell', '', 'Hall', { attributes: { device_class: 'doorbell' } }), [
      ring(6, '12:00'),
      ring(1, '11:10'),
      ring(1, '15:40'),
      ring(0, '13:05'),
    ]),
    lived(
      entity('person', 'Priya', ''),
      daily(9, { '8:02': 'not_home', '8:40': 'Work', '16:20': 'not_home', '17:00': 'home' }),
    ),
    lived(entity('person', 'Tom', ''), daily(9, { '9:30': 'not_home', '14:00': 'home' })),
    entity('light', 'Porch Light', 'off', 'Garden', { minutesAgo: (20 * DAY) / MINUTE }),
  ],
});

export function livedInLab({ house = livedInHouse(), ...options } = {}) {
  const clock = testClock(new Date(NOW).toISOString());
  return startLab({
    clock,
    settings: { TZ: ZONE },
    only: ['ha'],
    backends: { ha: new HomeAssistantStandIn(clock, house) },
    ...options,
  });
}
