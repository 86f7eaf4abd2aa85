import { expect, it } from 'vitest';
import { HOUR, MINUTE } from '../../src/platform/clock.ts';
import { startSourceLab } from '../support/source-lab.ts';

// The lab's clock says Wednesday, 10 am. Thursday is wet and windy, Saturday freezes and Sunday has snow.
async function startWeather(settings = {}) {
  const lab = await startSourceLab('forecast', { settings: { FORECAST_LOCATION_NAME: '', ...settings } });
  const { connection } = lab;
  const question = (text, more) => ({ text, now: lab.clock.now(), signal: new AbortController().signal, ...more });
  return Object.assign(lab, {
    question,
    say: async (text) => (await lab.ask(text, { source: 'forecast' })).text.split('\n')[0],
    judge: (text) => connection.judge(question(text)),
    lookups: () => lab.forecast.calls.filter((call) => call.startsWith('/v1/search')),
  });
}

const answersTo = async (texts, answer) =>
  Object.fromEntries(await Promise.all(texts.map(async (text) => [text, await answer(text)])));

it('answers for the time, place, quantity and unit asked', async () => {
  const lab = await startWeather();
  const questions = [
    'weather',
    'will it rain tomorrow',
    'do I need an umbrella',
    'will it rain tomorrow morning',
    'will it rain on tuesday',
    'is it raining',
    'will it rain on sunday',
    'when will it snow',
    'any rain this week?',
    'weather this weekend',
    'will it freeze tonight',
    'will there be frost this weekend',
    'how windy is it tomorrow in mph',
    "what's the high next wednesday in fahrenheit",
    'temperature at 5pm',
    'how humid is it',
    'uv index',
    'when is sunrise',
    'do i need a coat',
    'tokyo weather',
    'when is sunset in Tokyo?',
    'weather in las vegas nv tomorrow',
    'how cold is it in new york',
    'will it be over 50 degrees f today',
    'is it nice out',
    'weather right now',
    'did it rain yesterday',
    'weather on 25 March',
    'are there any flood warnings',
  ];
  expect(await answersTo(questions, lab.say)).toMatchInlineSnapshot(`
    {
      "any rain this week?": "Yes. Rain is likely tomorrow (85%), and possible on Tuesday (45%).",
      "are there any flood warnings": "This forecast does not cover warnings, floods, pollen or air quality.",
      "did it rain yesterday": "No. It did not rain yesterday.",
      "do I need an umbrella": "No. Rain is not expected today (5% chance).",
      "do i need a coat": "Yes. It feels like 5°C to 10°C today.",
      "how cold is it in new york": "The temperature now in New York is 3°C.",
      "how humid is it": "The humidity now is 64%.",
      "how windy is it tomorrow in mph": "The wind tomorrow is up to 21 mph from the west, with gusts of 32 mph.",
      "is it nice out": "Today: mostly clear, high 11°C, low 4°C.",
      "is it raining": "No. It is not raining now (mostly clear).",
      "temperature at 5pm": "The temperature at 5:00 pm is 11°C.",
      "tokyo weather": "Today in Tokyo, Japan: mostly clear, high 15°C, low 8°C.",
      "uv index": "The highest UV index today is 3 (moderate).",
      "weather": "Today: mostly clear, high 11°C, low 4°C.",
      "weather in las vegas nv tomorrow": "Tomorrow in Las Vegas, Nevada: rain, high 17°C, low 13°C, 85% chance of rain between 2 pm and 9 pm, wind up to 34 km/h from the west.",
      "weather on 25 March": "The forecast reaches only a week ahead, so there is none for 25 March.",
      "weather right now": "Now: mostly clear, 8°C.",
      "weather this weekend": "This weekend: -3°C to 5°C, clear and snow.",
      "what's the high next wednesday in fahrenheit": "The high on Wednesday 17 March is 54°F.",
      "when is sunrise": "Sunrise tomorrow is at 7:12 am.",
      "when is sunset in Tokyo?": "Sunset tomorrow in Tokyo, Japan is at 5:48 pm.",
      "when will it snow": "Snow is likely on Sunday (70%).",
      "will it be over 50 degrees f today": "Yes. The temperature for the rest of today is 42°F to 52°F.",
      "will it freeze tonight": "No. The low tonight is 5°C.",
      "will it rain on sunday": "No. Rain is not expected on Sunday (10% chance), but snow is likely.",
      "will it rain on tuesday": "Maybe. Rain is possible on Tuesday: 45% chance between 11 am and 2 pm, about 2.4 mm.",
      "will it rain tomorrow": "Yes. Rain is likely tomorrow: 85% chance between 2 pm and 9 pm, about 5.6 mm.",
      "will it rain tomorrow morning": "No. Rain is not expected tomorrow morning (10% chance).",
      "will there be frost this weekend": "Yes. The low on Saturday is -3°C.",
    }
  `);
});

it('does not look up words that are not places, nor any place in a self-test', async () => {
  const lab = await startWeather();
  for (const question of [
    'weather in the morning',
    'temperature in celsius',
    'forecast for my run',
    'is it good weather for golf',
    'local weather',
    'rain in 2 hours',
    'weather at home',
  ])
    expect((await lab.ask(question, { source: 'forecast' })).success).toBe(true);
  await lab.connection.ask(lab.question('weather in Quuxton', { rehearsal: true }));
  expect(lab.lookups()).toEqual([]);
  expect(await lab.say('quuxton weather')).toContain('No place called "quuxton"');
});

it('judges a condition by its day, negation, number and unit', async () => {
  const lab = await startWeather();
  const cases = {
    'it is going to rain today': 'NO',
    'it rains tomorrow': 'YES',
    'there is no rain tomorrow': 'NO',
    "it won't rain tomorrow morning": 'YES',
    'it is raining': 'NO',
    'it stays dry this week': 'NO',
    'it rains on Sunday': 'NO',
    'it rains or snows on Sunday': 'YES',
    'it will freeze tonight': 'NO',
    'it will drop below 4.5 degrees today': 'NO',
    'it will freeze on saturday': 'YES',
    'it drops below freezing this weekend': 'YES',
    'wind is over 30 mph tomorrow': 'NO',
    'wind is over 30 km/h tomorrow': 'YES',
    'it is above 45 F outside': 'YES',
    'it stays above 6 degrees tomorrow': 'NO',
    'the chance of rain tomorrow is over 80%': 'YES',
    'the high in tokyo tomorrow is over 12': 'YES',
    'it rains on Tuesday': 'UNKNOWN',
    'it snows next month': 'UNKNOWN',
    'it rained yesterday': 'NO',
    'there is heavy rain tomorrow': 'UNKNOWN',
    'there is rain but no wind tomorrow': 'NO',
    'the wind is over 30 degrees': 'UNKNOWN',
    "it's nice out": 'UNKNOWN',
    'it is cold': 'UNKNOWN',
  };
  expect(await answersTo(Object.keys(cases), async (text) => (await lab.judge(text)).verdict)).toEqual(cases);
  expect((await lab.judge('wind is over 30 mph')).understood).toBe('the forecast shows the wind over 30 mph now');
  expect((await lab.judge("it's nice out")).understood).toBeNull();
});

it('does not take a missing value for fair weather', async () => {
  const lab = await startWeather();
  Object.assign(lab.forecast.days[2], { code: null, chance: null, low: Number.NaN });
  for (const condition of ['it will freeze on friday', 'there is no fog on friday'])
    expect((await lab.judge(condition)).verdict).toBe('UNKNOWN');
});

it('forgets rain that has passed, and does not keep "now" for long', async () => {
  const lab = await startWeather();
  lab.clock.advance(HOUR / 2);
  Object.assign(lab.forecast.days[0], { code: 63, chance: 90, wet: [10, 11] });
  expect(await lab.say('will it rain today')).toMatch(/^Yes/);
  await lab.say('is it raining');
  lab.clock.advance(16 * MINUTE);
  expect((await lab.ask('is it raining', { source: 'forecast' })).cached).toBe(false);
  lab.clock.advance(14 * MINUTE);
  expect(await lab.say('will it rain today')).toMatch(/^No/);
});

it('needs only FORECAST_LOCATION_NAME, and names it when the town is unknown', async () => {
  const lab = await startWeather({
    FORECAST_LATITUDE: '',
    FORECAST_LONGITUDE: '',
    FORECAST_LOCATION_NAME: 'Paris, TX',
  });
  expect(await lab.say('high tomorrow in paris')).toBe('The high tomorrow in Paris, Texas is 18°C.');
  await lab.restart({ FORECAST_LOCATION_NAME: 'Quuxton' });
  expect(await lab.say('weather')).toContain('Correct FORECAST_LOCATION_NAME');
});

it('reports shifts that add up, and rain that appears, but not a new day', async () => {
  const lab = await startWeather();
  const { observer } = lab.connection;
  const known = new Map();
  const changes = async () =>
    (await observer.snapshot(lab.question('').signal)).flatMap((after) => {
      const before = known.get(after.key);
      const { change, remember = after } = before?.state === after.state ? {} : observer.compare(before, after);
      known.set(after.key, remember);
      return change?.summary ?? [];
    });
  expect(await changes()).toEqual([]);
  const saturday = lab.forecast.days[3];
  Object.assign(saturday, { high: 2, chance: 50 });
  expect(await changes()).toEqual([]);
  Object.assign(saturday, { high: 0, chance: 80, code: 73 });
  expect(await changes()).toEqual([
    'The high for Saturday 13 March fell from 5°C to 0°C',
    'Snow is now expected on Saturday 13 March',
  ]);
  lab.clock.advance(24 * HOUR);
  lab.forecast.days.push(lab.forecast.days.shift());
  expect(await changes()).toEqual([]);
});

it('gives conditionals their verdict through search', async () => {
  const lab = await startWeather();
  expect((await lab.ask('if it is going to rain today, tell me')).verdict).toBe('NO');
  expect((await lab.ask('if there is no rain tomorrow, I will cycle')).verdict).toBe('NO');
  expect((await lab.ask('if it snows on sunday, warn me')).verdict).toBe('YES');
});

it('answers for every time that is named, and never for today in the place of one', async () => {
  const lab = await startWeather();
  const table = {
    'will it rain today or tomorrow': /^Yes\. Rain is not expected today.* Rain is likely tomorrow/,
    'will it be warmer tomorrow than today': /^No\. The high tomorrow is 9°C, against 11°C today\./,
    'weather friday to sunday': /^From Friday to Sunday: /,
    'will it rain thurs': /^Yes\. Rain is likely tomorrow/,
    'will it snow on sun': /^Yes\. Snow is likely on Sunday/,
    'will it rain on firday': /^No\. Rain is not expected on Friday/,
    'weather on the 12th': /^On Friday: /,
    'weather on 3/12': /^I cannot tell which day "3\/12" is/,
    'will it rain on christmas': /none for 25 December/,
    'will it rain before noon tomorrow': /^No\. Rain is not expected tomorrow before noon/,
    'will it rain tomorrow after 11am': /^Yes\. Rain is likely tomorrow after 11am/,
    'will it be dry all week': /^No\. Rain is likely tomorrow/,
    'will it rain every day this week': /^No\. /,
    'will it rain all day tomorrow': /^Maybe\. /,
    'should i leave my umbrella at home tomorrow': /^Rain is likely/,
    'is it safe to drive in the snow on sunday': /^Snow is likely/,
    'will it rain before friday': /^Yes\. Rain is likely tomorrow/,
    'will it snow after sunday': /^Maybe\. No snow is expected after Sunday/,
    'will it rain the day after tomorrow': /^No\. Rain is not expected on Friday/,
    'will it rain at lunchtime tomorrow': /^No\. Rain is not expected tomorrow at /,
    'will it snow this winter': /^I cannot tell which day "this winter" is/,
    'will it rain in 10 days': /none for 10 days from now/,
    'is the laundry dry': /^It is not raining/,
    'is the sun out': /^Yes\. /,
    'do i need sunscreen tonight': /^No\. /,
    'when will it be sunny': /^Clear skies are expected today and on Saturday/,
    'when will it be dry': /It should be dry today, on Friday/,
    'will it rain in tokyo and paris': /did not understand "paris"\. .* Rain .* in Tokyo/,
  };
  for (const [question, answer] of Object.entries(table))
    expect.soft(await lab.say(question), question).toMatch(answer);
  const verdicts = {
    'it rains today or tomorrow': 'YES',
    'it rains today and tomorrow': 'NO',
    'there is no rain on friday and saturday': 'YES',
    'there is no rain today or tomorrow': 'NO',
    'there is no rain today and tomorrow': 'NO',
    'it rains all day tomorrow': 'UNKNOWN',
  };
  expect(await answersTo(Object.keys(verdicts), async (text) => (await lab.judge(text)).verdict)).toEqual(verdicts);
});

it('reads an hour’s rain from the row at its end, as Open-Meteo gives it', async () => {
  const lab = await startWeather();
  lab.forecast.serve = () => ({
    body: {
      utc_offset_seconds: 0,
      daily: { time: ['2027-03-10'] },
      hourly: {
        time: [13, 14, 15, 16].map((hour) => `2027-03-10T${hour}:00`),
        precipitation_probability: [0, 0, 90, 0],
      },
    },
  });
  expect(await lab.say('will it rain at 2pm')).toMatch(/^Yes/);
  expect(await lab.say('will it rain at 3pm')).toMatch(/^No/);
});

it('names a failure of the place look-up, and does not keep it', async () => {
  const lab = await startWeather();
  await lab.forecast.fail(500);
  expect(await lab.say('weather in tokyo')).toContain('Open-Meteo failed (HTTP 500)');
  await lab.forecast.recover();
  expect(await lab.say('weather in tokyo')).toMatch(/^Today in Tokyo/);
});

it('takes bare hours for the afternoon, unless the morning is named', async () => {
  const lab = await startWeather();
  expect((await lab.ask('will it rain between 3 and 5 tomorrow')).text).toMatch(/^Yes/);
  expect((await lab.ask('will it rain tomorrow evening from 7 to 9')).text).toMatch(/^Yes/);
  expect((await lab.ask('will it rain tomorrow morning between 3 and 5')).text).toMatch(/^No/);
});
