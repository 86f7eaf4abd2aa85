const CLOCK = String.raw`[^"]*\d:\d\d [ap]m`;
const READY = 'ready';
const UNUSED = 'ready, with no use on record';
const NO_EVENT = 'quiet, with no event on record';
const WITHHELD = 'hidden, since Home Assistant does not expose it to Assist';

const number = (value) => String(Number(Number(value) < 0.1 ? Number(value).toPrecision(2) : Number(value).toFixed(2)));
const figure = ({ state, attributes: { unit_of_measurement: unit } }) =>
  `${number(state)}${unit === '%' ? unit : unit ? ` ${unit}` : ''}`;
const partly = ({ state }, percent) => `${state}${percent > 0 && percent < 100 ? ` (${percent}%)` : ''}`;

/** What must follow "is" for an entity of Home Assistant's demo, by its id or else its domain. */
const SAID = {
  air_quality: (entity) => `${figure(entity)} of PM2.5`,
  'binary_sensor.basement_floor_wet': 'dry',
  'binary_sensor.movement_backyard': 'detecting motion',
  'binary_sensor.outside_temperature_battery_charging': 'not charging',
  'calendar.calendar_1': new RegExp(`free now, and has "Future Event" next \\(${CLOCK}\\)`),
  'calendar.calendar_2': new RegExp(`busy with "Current Event" until ${CLOCK}`),
  'climate.ecobee': 'in auto mode (home), set between 21 °C and 24 °C, reading 23 °C',
  'climate.heatpump': 'in heat mode and heating, set to 20 °C, reading 25 °C',
  'climate.hvac': 'in cool mode and cooling, set to 21 °C, reading 22 °C',
  cover: (entity) => partly(entity, entity.attributes.current_position),
  valve: (entity) => partly(entity, entity.attributes.current_position),
  light: (entity) => partly(entity, Math.round(entity.attributes.brightness / 2.55)),
  conversation: READY,
  date: '1 January 2020',
  datetime: '1 January 2020 at 7:00 am',
  time: '12:00 pm',
  device_tracker: ({ state }) => (state === 'home' ? 'home' : 'away'),
  event: NO_EVENT,
  geo_location: (entity) => `${figure(entity)} away`,
  'humidifier.hygrostat': 'on (home)',
  image_processing: 'seeing Hans',
  'media_player.bedroom': /playing "Epic sax guy 10 hours" \(YouTube\)/,
  'media_player.living_room': /playing ".*Fireplace.*" \(YouTube\)/,
  'media_player.lounge_room': 'playing "Chapter 1" from House of Cards (Netflix)',
  'media_player.kitchen': /playing "I Wanna Be A Hippy.*" by Technohead/,
  'media_player.walkman': /playing "I Wanna Be A Hippy.*" by Technohead/,
  number: figure,
  select: 'set to ridiculous speed',
  'sensor.outside_temperature_battery': '12% (low)',
  sensor: (entity) =>
    entity.attributes.device_class === 'timestamp'
      ? /in \d+ (?:second|minute|hour)s?(?: \(.*\d [ap]m\))?|in a moment/
      : entity.attributes.state_class === 'total'
        ? new RegExp(`[\\d.]+ ${entity.attributes.unit_of_measurement}`)
        : entity.attributes.unit_of_measurement
          ? figure(entity)
          : entity.state,
  sun: /(?:above|below) the horizon/,
  text: WITHHELD,
  update: ({ state, attributes: { installed_version: from, latest_version: to } }) =>
    state === 'on' ? `ready to update from ${from} to ${to}` : `up to date (${from})`,
  water_heater: ({ attributes }) => `in eco mode, set to ${attributes.temperature} °C`,
  weather: ({ state, attributes }) => `${state}, ${attributes.temperature} °C`,
  zone: 'a zone with nobody known to be in it',
  ...Object.fromEntries(['button', 'notify', 'stt', 'tts'].map((domain) => [domain, UNUSED])),
};

/** A room's name, or a word for a kind of thing, means that. Only quotation marks make it one entity's name. */
const COMMON_WORDS = /^(?:Bedroom|Kitchen|Living Room|Thermostat|Home)$/;

const escaped = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');

function sentenceOn(entity) {
  const rule = SAID[entity.id] ?? SAID[entity.id.split('.')[0]] ?? entity.state;
  const said = typeof rule === 'function' ? rule(entity) : rule;
  const isSilent = entity.state === 'unknown' && ![READY, UNUSED, NO_EVENT].includes(said);
  const rest = isSilent ? 'has no reading' : `(?:is|are) (?:${said.source ?? escaped(said)})`;
  // Namesakes are told apart in brackets.
  return new RegExp(`(?:^| and |[,;] )${escaped(entity.name)}(?: \\(.+?\\))? ${rest}(?:\\.$| and |[,;] )`);
}

/** Asks for each entity by its name, and returns the answers that are not the sentence they should be. */
export async function wrongAnswersOn(lab, entities) {
  const wrong = [];
  for (const entity of entities) {
    const plain = COMMON_WORDS.test(entity.name) ? [] : [`what is the state of ${entity.name}`];
    for (const question of [`what is "${entity.name}"`, ...plain]) {
      const [line] = (await lab.ask(question)).text.split('\n');
      if (!sentenceOn(entity).test(line)) wrong.push(`${entity.id}: ${question}: ${line}`);
    }
  }
  return wrong;
}
