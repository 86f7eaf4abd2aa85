import { rangeOf } from '../../tagging/amounts.ts';
import type { Meaning } from '../../tagging/lexicon.ts';
import { Names } from '../../tagging/names.ts';
import { byPhrase, phrases } from '../../words/table.ts';

/** The words that bring up each topic. */
const TOPIC_WORDS = {
  weather: `weather, wether, weathers, forecast, forecasts, forcast, outlook, conditions, climate, sky, skies, weatherman, weather (man|report|update|channel|app),
    (prediction|predictions), meteo`,
  warning: `(weather|storm|flood|wind|snow|ice|heat|frost|tornado|) (warning|warnings|alert|alerts|advisory|advisories), tornado, tornados, tornadoes,
    hurricane, hurricanes, typhoon, cyclone, flood, floods, flooding, pollen (count|), air quality, smog`,
  unmeasured:
    '(air|barometric|atmospheric|) pressure, visibility, dew point, dewpoint, moon (phase|rise), full moon, tide, tides',
  sunrise:
    'sunrise, sun (rise|rises|risen|rising|up), sunup, dawn, sun (will|going to|) (come|comes|coming) up, sun (will|going to) rise, (get|gets|be) light, first light',
  sunset:
    'sunset, sun (will|going to|) (set|sets|setting), sun down, sundown, dusk, sun (will|going to|) (go|goes|going|gone) down, dark, nightfall',
  uv: 'uv (index|), sunscreen, suncream, sunblock, sunburn, sunburnt, sunburned, sun (screen|cream|block|burn|lotion)',
  storm:
    'thunder, thundery, thundering, thunderstorm, thunderstorms, (thunder|) (storm|storms), stormy, storming, lightning',
  hail: 'hail, hails, hailing, hailstorm, hailstorms',
  snow: 'snow, snows, snowy, snowing, snowed, snowfall, snowstorm, snowstorms, snow (storm|storms|showers|boots), sleet, sleeting, flurries',
  rain: `rain, rains, rainy, raining, rained, rainfall, rain (showers|fall), shower, showers, showery, drizzle, drizzling, drizzly, spitting, rained on,
    raincoat, rain (coat|jacket|boots|gear), umbrella, umbrellas, brolly, wellies, waterproof, waterproofs`,
  wet: 'precipitation, precip, wet, soaked, drenched',
  dry: 'dry',
  frost:
    'frost, frosts, frosty, freeze, freezes, freezing, froze, icy, (black|) ice, subzero, sub 0, de ice, scrape, slippery',
  fog: 'fog, foggy, mist, misty',
  gust: '(wind|) (gust|gusts), gusty, gusting',
  feel: '(feel|feels) like temperature, (feel|feels), real feel, wind chill, windchill, heat index, apparent temperature',
  wind: 'wind, winds, windy, wind (speed|speeds|direction), breeze, breezy, blustery',
  humidity: '(relative|) humidity',
  sun: 'sun, sunny, sunshine, sunglasses, sun (be|) (shine|shining), clear, blue, bright',
  cloud: 'cloud, clouds, cloudy, cloud cover, overcast, grey, gray, gloomy, dull',
  coat: '(winter|warm|) (coat|jacket), coats, jackets, sweater, jumper, hoodie, fleece, gloves, scarf, (wrap|bundle) up',
  high: '(high|highs|max|maximum) (temperature|temperatures|temp|), (top|peak) (temperature|temp)',
  low: '(low|lows|min|minimum) (temperature|temperatures|temp|)',
  temperature: 'heat, heatwave, heat wave, mild, temperate, scorcher, scorching, boiling',
};

export type Topic = keyof typeof TOPIC_WORDS;

/** What the other words do in a question about the weather. */
const ROLE_WORDS = {
  now: '(right|just|) now, current, currently, presently, at (the|this) (moment|minute), at present, atm, rn',
  ahead: `expect, expected, expecting, predict, predicts, predicted, forecasted, forecasting, (supposed|meant|set|about|due) to (be|), due, likely, later (on|), soon,
    coming (up|), upcoming, ahead, on (the|its) way, in store, in for, calling for, (i|we|) need, needed, necessary, want, recommend, advise, bring, take, pack, carry, grab, put on,
    arrive, arriving, next, heading (our|this) way, on the cards, shaping up`,
  chance: 'chance, chances, odds, probability, likelihood, risk, possibility, possible, threat',
  stay: 'stay, stays, staying, remain, remains, keep, keeps',
  nonstop: 'all day (long|), (the|) (whole|entire) (day|time), all the time, nonstop, non stop, constantly',
  start: 'start, starts, starting, begin, begins',
  stop: 'stop, stops, stopped, stopping',
  /** These ask for a change, which a Yes about the weather itself would not answer. */
  change: `drop, drops, dropping, dip, dips, rise, rises, rising, climb, climbs, ease (off|up|), easing, die down, calm down, let up, pick up, picking up, clear up, lift,
    end, ends,  hold (off|), improve, improving, change, changing, (warm|warming|heat|heating) up, (cool|cooling) (down|off), continue, melt, settle,
    better, worse, (go|going) (up|down|away)`,
  /** Matters of opinion. The forecast gives the figures, and no verdict. */
  opinion: `nice, nicer, nicest, lovely, pleasant, beautiful, decent, great, best, worst, awful, terrible, horrible, miserable, nasty, grim, rough, severe, extreme, crazy,
    heavy, heavily, hard, strong, light, much, a lot (of|), lots of, pretty, calm, comfortable, suitable, worth, wise, sensible, good idea, (right|good) choice, leave, skip, cancel, without,
    pour, pours, pouring (down|), downpour, (chucking|bucketing|tipping) (it|) down, blizzard, blizzards, gale, gales`,
  activity: `walk, walking, run, running, jog, jogging, hike, hiking, bike, biking, cycle, cycling, ride, golf, tennis, football, soccer, fishing, sailing, swim, swimming,
    ski, skiing, camping, gardening, mow, mowing, drive, driving, fly, flying, kite, paint, painting, washing, laundry, clothes, hang, picnic, barbecue, bbq, grill, commute, trip,
    beach, park, dog, lawn, grass, plants, tomatoes, cover, water, car, windscreen, windshield, road, roads, shovel, work, school (run|), game, match, party, wedding, play, eat,
    wear, dress, boots, shorts, sandals, t shirt, hat, layers`,
  day: 'day, days',
  idle: `outside, outdoor, outdoors, out, out there, here, home, at home, local, locally, nearby, close by, (my|our|this|the|) (area|town|city|hometown|location|position|region|neighbourhood|neighborhood|place),
    near (me|us), around here, where (i|we) (am|are|live), garden, yard, air, latest, update, detailed, full, daily, hourly, index, type, kind, sort,
    blow, blows, blowing, falling, fell, ever, (the|) rest of, during, way, direction, look, they, kids, with (me|us), in force, give, get me, pull up, look up, find, hear, describe, know, think, let me hear, hint, true`,
};

/** Each topic's words for more of it and for the most. */
const GRADES: Array<[topic: Topic, direction: 'higher' | 'lower', comparatives: string, superlatives: string]> = [
  ['wind', 'higher', 'windier, breezier', 'windiest'],
  ['wind', 'lower', 'calmer', 'calmest'],
  ['rain', 'higher', 'wetter, rainier', 'wettest, rainiest'],
  ['rain', 'lower', 'drier, dryer', 'driest'],
  ['sun', 'higher', 'sunnier, clearer, brighter', 'sunniest, clearest'],
  ['sun', 'lower', 'cloudier', 'cloudiest'],
  ['temperature', 'higher', 'milder', 'mildest'],
];

/** Words that the reader knows in another sense, or not at all. */
const SENSES: Array<[list: string, Meaning]> = [
  ['should, might, may, could', { is: 'verb', tense: 'future' }],
  ['any (chance|sign|risk) (of|)', { is: 'quantifier', quantifier: 'any' }],
  ['never', { is: 'not' }],
  ['how (is|are|does|will|about), what about', { is: 'form', form: 'value' }],
  [
    '(drop|drops|fall|falls|dip|dips|get down|gets down|go down|goes down) to, as low as',
    { is: 'operator', operator: 'atMost' },
  ],
  ['(rise|rises|climb|climbs|get|gets|get up|go up) to, as high as', { is: 'operator', operator: 'atLeast' }],
  ['(above|over) freezing', { is: 'range', range: rangeOf('above', 0, '°C') }],
  ['(below|under) freezing', { is: 'range', range: rangeOf('below', 0, '°C') }],
  ['top, tops', { is: 'operator', operator: 'above' }],
  ['metric', { is: 'unit', unit: '°C' }],
  ['imperial', { is: 'unit', unit: '°F' }],
  ['(in|of|inside) (the|my|our) (house|home|flat|apartment), in here, before (i|we), last', { is: 'unknown' }],
];

export const TOPICS = byPhrase(TOPIC_WORDS);
export const ROLES = byPhrase(ROLE_WORDS);

/** Words that imply a topic through what one does about it, and claim nothing. */
export const BY_THE_WAY = new Set([
  ...phrases(TOPIC_WORDS.temperature),
  ...phrases('scrape, de ice, slippery, sunburnt, sunburned, gusty'),
]);
export const PAST_WORDS = new Set(phrases('rained, snowed, froze, fell, been'));
/** Words of opinion that also say what it is about. */
export const HEAVY_WEATHER = byPhrase({
  rain: 'pour, pours, pouring (down|), downpour, (chucking|bucketing|tipping) (it|) down',
  snow: 'blizzard, blizzards, shovel',
  wind: 'gale, gales, kite',
  temperature: '(warm|warming|heat|heating) up, (cool|cooling) (down|off)',
});

function namesOfWeather(): Names {
  const names = new Names();
  for (const list of Object.values(ROLE_WORDS)) names.define(list, { is: 'hint' });
  for (const list of Object.values(TOPIC_WORDS)) names.define(list, { is: 'name', known: true });
  for (const [list, meaning] of SENSES) names.define(list, meaning);
  for (const [topic, direction, comparatives, superlatives] of GRADES) {
    names.define(comparatives, { is: 'comparative', direction });
    names.define(superlatives, { is: 'superlative', direction });
    for (const word of phrases(`${comparatives}, ${superlatives}`)) TOPICS.set(word, topic);
  }
  // Typos are corrected to these words.
  for (const word of phrases('weather, forecast, raining, snowing, umbrella, sunrise, sunset, cloudy, thunderstorm'))
    names.add([word]);
  return names;
}

export const WEATHER_NAMES = namesOfWeather();
