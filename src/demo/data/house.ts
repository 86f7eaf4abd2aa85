import type { SampleEntity, SampleHouse } from '../servers/home-assistant.ts';

/** An entity whose id follows from its name. */
export const entity = (
  domain: string,
  name: string,
  state: string,
  room?: string,
  more: Partial<SampleEntity> = {},
): SampleEntity => ({
  id: `${domain}.${name.toLowerCase().replace(/\W+/g, '_')}`,
  name,
  state,
  room,
  ...more,
});

export const binary = (
  device_class: string,
  name: string,
  state: string,
  room?: string,
  more?: Partial<SampleEntity>,
) => entity('binary_sensor', name, state, room, { attributes: { device_class }, ...more });

export const sensor = (
  device_class: string,
  name: string,
  reading: string,
  room?: string,
  more?: Partial<SampleEntity>,
) => {
  const [state = '', unit_of_measurement] = reading.split(' ');
  return entity('sensor', name, state, room, { attributes: { device_class, unit_of_measurement }, ...more });
};

export const sampleHouse = (): SampleHouse => ({
  floors: [
    { name: 'Ground Floor', aliases: ['downstairs'] },
    { name: 'First Floor', aliases: ['upstairs'] },
  ],
  rooms: [
    { name: 'Hallway', floor: 'Ground Floor' },
    { name: 'Kitchen', floor: 'Ground Floor' },
    { name: 'Living Room', floor: 'Ground Floor', aliases: ['lounge'] },
    { name: 'Utility Room', floor: 'Ground Floor' },
    { name: 'Garage', floor: 'Ground Floor' },
    { name: 'Office', floor: 'First Floor', aliases: ['study'] },
    { name: 'Bedroom', floor: 'First Floor' },
    { name: 'Guest Bedroom', floor: 'First Floor' },
    { name: 'Garden' },
  ],
  energy: {
    sources: [{ type: 'grid', stat_energy_from: 'sensor.mains_energy' }],
    rates: { 'sensor.mains_energy': 0.42 },
  },
  entities: [
    entity('lock', 'Front Door Lock', 'locked', 'Hallway', { device: 'Front Door Lock' }),
    entity('lock', 'Back Door Lock', 'unlocked', 'Kitchen', { minutesAgo: 25 }),
    binary('door', 'Front Door', 'off', 'Hallway'),
    binary('door', 'Back Door', 'off', 'Kitchen', { minutesAgo: 24 }),
    binary('window', 'Office Window', 'on', 'Office', { minutesAgo: 40 }),
    binary('window', 'Bedroom Window', 'off', 'Bedroom'),
    entity('cover', 'Garage Door', 'closed', 'Garage', { attributes: { device_class: 'garage' } }),
    entity('cover', 'Living Room Blinds', 'open', 'Living Room', {
      attributes: { device_class: 'blind', current_position: 70 },
    }),
    entity('light', 'Kitchen Light', 'on', 'Kitchen', { attributes: { brightness: 204 } }),
    entity('light', 'Floor Lamp', 'on', 'Living Room', { aliases: ['reading lamp'] }),
    entity('light', 'Living Room Ceiling', 'off', 'Living Room'),
    entity('light', 'Desk Lamp', 'on', 'Office'),
    entity('light', 'Bedroom Light', 'off', 'Bedroom'),
    entity('light', 'Guest Bedroom Light', 'off', 'Guest Bedroom'),
    entity('light', 'Garden Lights', 'unavailable', 'Garden', { minutesAgo: 95 }),
    entity('switch', 'Coffee Machine', 'off', 'Kitchen', { attributes: { device_class: 'outlet' } }),
    entity('fan', 'Bedroom Fan', 'off', 'Bedroom'),
    entity('climate', 'Thermostat', 'heat', 'Hallway', {
      attributes: { current_temperature: 20.5, temperature: 21, hvac_action: 'heating' },
    }),
    sensor('temperature', 'Office Temperature', '22.4 °C', 'Office', { device: 'Office Air Monitor', swing: 3 }),
    sensor('humidity', 'Office Humidity', '44 %', 'Office', { device: 'Office Air Monitor', swing: -8 }),
    sensor('carbon_dioxide', 'Office CO2', '820 ppm', 'Office', { device: 'Office Air Monitor' }),
    sensor('temperature', 'Office Air Monitor Chip Temperature', '51 °C', 'Office', {
      device: 'Office Air Monitor',
      diagnostic: true,
    }),
    sensor('temperature', 'Living Room Temperature', '20.8 °C', 'Living Room', { swing: 2 }),
    sensor('temperature', 'Bedroom Temperature', '18.9 °C', 'Bedroom', { swing: 2.5 }),
    sensor('temperature', 'Outdoor Temperature', '7.5 °C', 'Garden', { swing: 7 }),
    sensor('power', 'Mains Power', '640 W', 'Utility Room', { device: 'Electricity Meter' }),
    sensor('energy', 'Mains Energy', '18342.6 kWh', 'Utility Room', { device: 'Electricity Meter' }),
    sensor('power', 'Washing Machine Power', '310 W', 'Utility Room', { device: 'Washing Machine' }),
    binary('running', 'Washing Machine', 'on', 'Utility Room', { device: 'Washing Machine', minutesAgo: 35 }),
    binary('moisture', 'Utility Room Leak', 'off', 'Utility Room'),
    binary('smoke', 'Hallway Smoke Alarm', 'off', 'Hallway', { device: 'Hallway Smoke Alarm' }),
    binary('motion', 'Hallway Motion', 'off', 'Hallway', { minutesAgo: 19 }),
    sensor('battery', 'Front Door Lock Battery', '81 %', 'Hallway', { device: 'Front Door Lock', diagnostic: true }),
    sensor('battery', 'Hallway Smoke Alarm Battery', '12 %', 'Hallway', {
      device: 'Hallway Smoke Alarm',
      diagnostic: true,
    }),
    entity('alarm_control_panel', 'House Alarm', 'disarmed', 'Hallway'),
    entity('vacuum', 'Robot Vacuum', 'docked', 'Living Room'),
    entity('media_player', 'Living Room TV', 'off', 'Living Room', { attributes: { device_class: 'tv' } }),
    entity('camera', 'Driveway Camera', 'idle', 'Garden', { attributes: { access_token: 'sample-camera-token' } }),
    entity('person', 'Alex', 'home', undefined, { attributes: { latitude: 53.4808, longitude: -2.2426 } }),
    entity('person', 'Sam', 'not_home', undefined, { minutesAgo: 140 }),
  ],
});
