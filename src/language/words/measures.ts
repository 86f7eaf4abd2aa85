/** The figures that can be asked for. */
export const MEASURE_WORDS = {
  temperature: 'temperature, temperatures, temp, temps, warmth',
  setpoint: `setpoint, setpoints, (target|set|desired|goal) (temperature|temp), target, (trying|supposed|meant|asked|told) to (reach|get to|get up to|get down to|heat to|heat up to|cool to|hit|be|be at|hold|maintain|keep),
    (aiming|shooting|going) for, aiming (at|), targeting, (ask|asks|asking|calls|calling) for, programmed (to|for), (heating|cooling) (up|down|) to, turned (up|down) to, dialled to, dialed to, temperature setting`,
  humidity: '(relative|) humidity, moisture in the air',
  brightness: 'brightness, dimmer level, dim level',
  illuminance: 'illuminance, light level, light levels',
  position: 'position',
  volume: 'volume, loudness',
  speed: 'speed',
  battery: 'battery (life|power|charge|), batteries, charge, juice, state of charge',
  power: 'power, wattage, electricity, electric',
  energy: 'energy',
  co2: 'co2, carbon dioxide',
  air: 'air quality, aqi, pollution, particulates, particulate matter',
  pressure: 'pressure',
  level: '',
  remaining: 'time (left|remaining|to go), remaining time, eta',
  age: '',
  stock: '',
  date: '',
  response: 'response (time|times|), latency, ping (time|)',
  uptime: 'uptime, availability',
  certificate: '(ssl|tls|) (certificate|certificates|cert|certs), ssl, tls',
  // The words for these are defined by the Docker and Prometheus sources.
  restarts: '',
  cpu: '',
  memory: '',
  load: '',
  space: '',
  free: '',
  size: '',
  spare: '',
  ram: '',
  cores: '',
  boot: '',
} as const;

export type Measure = keyof typeof MEASURE_WORDS;

/** What a thing can report as text. */
export const DETAIL_WORDS = {
  mode: 'mode, preset, program, programme, cycle, stage, phase',
  playing:
    'song, track, tune, artist, singer, singing, band, album, title, podcast, episode, channel, app, source, input, movie, film, video, game, radio station, playlist, audiobook, cartoon',
  colour: 'colour, color',
  location: 'location, whereabouts',
  image: '',
  host: '',
} as const;

export type Detail = keyof typeof DETAIL_WORDS;

type Adjective = [measure: Measure | undefined, direction: 'higher' | 'lower', forms: string];

/** Each as plain, comparative and superlative; "-" where it takes "more" and "most", or has no such form. */
export const ADJECTIVES: Adjective[] = [
  [
    'temperature',
    'higher',
    'warm warmer warmest, hot hotter hottest, toasty toastier toastiest, cosy cosier cosiest, cozy cozier coziest',
  ],
  [
    'temperature',
    'lower',
    'cold colder coldest, cool cooler coolest, chilly chillier chilliest, nippy nippier nippiest, freezing - -',
  ],
  [
    'humidity',
    'higher',
    'humid - -, damp damper dampest, muggy muggier muggiest, steamy steamier steamiest, moist moister moistest',
  ],
  ['humidity', 'higher', 'sticky stickier stickiest, - wetter wettest'],
  ['humidity', 'lower', '- drier driest'],
  ['brightness', 'higher', 'bright brighter brightest'],
  ['brightness', 'lower', 'dim dimmer dimmest, dark darker darkest'],
  ['volume', 'higher', 'loud louder loudest'],
  ['volume', 'lower', '- quieter quietest, - softer softest'],
  ['speed', 'higher', 'fast faster fastest, - quicker quickest'],
  ['speed', 'lower', 'slow slower slowest'],
  ['co2', 'higher', 'stuffy stuffier stuffiest'],
  ['battery', 'lower', '- flatter flattest, - weaker weakest'],
  ['level', 'higher', '- fuller fullest'],
  ['level', 'lower', '- emptier emptiest'],
  ['position', 'higher', '- wider widest'],
  ['power', 'higher', '- hungrier hungriest'],
  ['age', 'higher', '- longer longest, - - first'],
  ['age', 'lower', '- shorter shortest, - - latest'],
  [
    undefined,
    'higher',
    'high higher highest, - greater greatest, - bigger biggest, - larger largest, - further furthest, - harder hardest, - stronger strongest, - heavier heaviest',
  ],
  [undefined, 'lower', '- lower lowest, - smaller smallest, - sooner soonest'],
];

/** How far: the share of a thing's range, in percent. */
export const DEGREE_WORDS = {
  full: 'full, max, maximum, fully, completely, totally, entirely, all the way, the (whole|entire|full) way, to the (max|maximum|top|hilt), wide, right (the|) way, (at|on|) (full|max|maximum) (blast|whack|), maxed (out|), (going|running|) flat out, full (tilt|bore|pelt|throttle), cranked (right|all the way|) up, as (far|high|wide) as (it|they) (go|goes|will go|can go), 100 per cent',
  half: '(only|just|) (half|half way|halfway), midway, half mast',
  partly:
    'partly, partially, part (of the|) way, partway, slightly, a (crack|bit|little|little bit|small bit|tiny bit|touch|tad|smidge|smidgen|fraction|sliver|notch), cracked, somewhat, (only|just) (partly|partially|part way|part of the way|a crack|a bit|a little|slightly)',
  mostly: 'mostly, most of the way',
  quarter: '(a|one|) quarter (of the way|)',
  threeQuarters: '3 quarters (of the way|)',
  dimmed: 'dimmed (down|)',
} as const;

export type Degree = keyof typeof DEGREE_WORDS;

/** Settings that things are put in. They count after "in", "on" or "to", or before "mode". */
export const MODE_WORDS = `heat cool auto automatic eco economy boost comfort sleep night away home dry fan manual turbo silent quiet medium low high
  performance vacation holiday schedule heating cooling spin rinse wash standard normal electric gas`;
