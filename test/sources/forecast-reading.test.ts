import { expect, it } from 'vitest';
import { DAY } from '../../src/platform/clock.ts';
import { startLab } from '../support/lab.ts';
import { startSourceLab } from '../support/source-lab.ts';

// The lab's clock says Wednesday, 10 am. Thursday is wet and windy, Saturday freezes and Sunday has snow.
async function startWeather() {
  const lab = await startSourceLab('forecast', { settings: { FORECAST_LOCATION_NAME: '' } });
  const question = (text) => ({ text, now: lab.clock.now(), signal: new AbortController().signal });
  const { connection } = lab;
  return Object.assign(lab, {
    told: async (text) => connection.tell((await connection.ask(question(text))).value, lab.clock.now()),
    judge: (text, more) => connection.judge({ ...question(text), ...more }),
  });
}

it('reads exceptions, comparisons, ranges, spoken times and loose wording', async () => {
  const lab = await startWeather();
  for (const [question, answer] of Object.entries({
    'will it rain any day except friday': /^Yes\. Rain is likely tomorrow/,
    'will it rain any day except tomorrow': /^Maybe\. Rain is possible on Tuesday/,
    'apart from sunday, will it snow this week': /^No\. No snow is expected this week, apart from Sunday/,
    'will it rain at half past 3 tomorrow': /^Yes\. Rain is likely tomorrow at 3:30 pm/,
    'will it rain at quarter to ten tomorrow': /^No\. Rain is not expected tomorrow at 9:45 am/,
    'is it colder on saturday than friday': /^Yes\. The high on Saturday is 5°C, against 8°C on Friday/,
    'will it be at least 7 degrees colder on saturday than today': /^No\. /,
    'is tomorrow windier than today': /^Yes\. /,
    'is it warmer than yesterday': /^No\. The high today is 11°C, against 11°C yesterday/,
    'which day is the coldest': /^The temperature is lowest on Saturday, at -3°C/,
    "which days won't it rain": /no rain on 5 days .* uncertain on Tuesday/,
    'will it be between 5 and 15 degrees tomorrow': /^Yes\. /,
    'will it be between 7 and 15 degrees tomorrow': /^Maybe\. /,
    'will it stay above freezing tonight': /^Yes\. /,
    'will it get down to 0 on saturday': /^Yes\. /,
    'will we get more than 7 mm of rain this week': /^Yes\. .* about 8 mm in all/,
    'will it rain tomorrow and snow on friday': /^No\. /,
    'will the wind die down tomorrow': /^The wind tomorrow/,
    'will it be sunny or cloudy tomorrow': /^Tomorrow: rain/,
    "I'm away on friday, um, will it rain tomorrow": /^Yes\. Rain is likely tomorrow/,
    "good morning, what's it like out": /^Today: mostly clear/,
    'should I take a brolly to work tomorrow': /^Yes\. /,
    'is saturday any good for kitesurfing': /^On Saturday: clear/,
  }))
    expect.soft(await lab.told(question), question).toMatchObject({ text: expect.stringMatching(answer), unread: [] });
});

it('gives no verdict and no watch with a word unread', async () => {
  const lab = await startWeather();
  for (const [question, word] of Object.entries({
    'how hot is the barn in fahrenheit': 'barn',
    'is it cold in the house': 'in the house',
    'is it colder than usual': 'usual',
    'will it rain when I walk the dog': 'when I walk the dog',
    'it rains more than 3 times': 'times',
    'the temperature drops by 5 degrees': '5 degrees',
    'the temperature drops more than 5 degrees': 'more than 5 degrees',
    'the rain gauge is wet': 'gauge',
  })) {
    const { text, unread, understood } = await lab.told(question);
    expect.soft(text, question).toMatch(/^I can't tell: I did not understand .* the weather outdoors\. /);
    expect
      .soft({ unread, understood }, question)
      .toEqual({ unread: expect.arrayContaining([word]), understood: undefined });
    expect
      .soft(await lab.judge(question, { toWatch: true }), question)
      .toMatchObject({ verdict: 'UNKNOWN', understood: null });
  }
});

it('gives no weather for a question that only has a time in it', async () => {
  const questions = [
    'are any certs expiring in the next 14 days',
    'when is trash day',
    'set a timer for 10 minutes',
    'is the garden being watered',
  ];
  const [named, routed] = [await startWeather(), await startLab()];
  for (const question of questions) {
    expect.soft((await named.told(question)).text, question).toMatch(/^I can't tell: I did not understand [^.]*\.$/);
    expect.soft((await routed.ask(question)).text, question).not.toMatch(/°C|chance of/);
  }
  expect((await routed.ask('how hot is the barn in fahrenheit')).text).toMatch(
    /^(?:I can't tell|Home Assistant has no).*"barn"/,
  );
});

it('judges a kept reading in the place of the text, and "tomorrow" moves', async () => {
  const lab = await startWeather();
  const first = await lab.judge('it is colder tomorrow than today', { toWatch: true });
  expect(first).toMatchObject({
    verdict: 'YES',
    understood: 'the forecast shows the temperature lower tomorrow than today',
  });
  const reading = JSON.parse(JSON.stringify((await lab.judge('it rains tomorrow', { toWatch: true })).reading));
  expect((await lab.judge('it snows', { reading })).verdict).toBe('YES');
  lab.clock.advance(DAY);
  lab.forecast.days.push(lab.forecast.days.shift());
  expect((await lab.judge('it snows', { reading })).verdict).toBe('NO');
});

it('keeps a question that it reads whole from a house with no such sensor', async () => {
  const lab = await startLab({ only: ['forecast', 'ha'] });
  await lab.ask('is the front door locked');
  expect((await lab.ask('when will we next get some rain')).text).toMatch(/^Rain.* is likely tomorrow/);
  expect((await lab.ask('is there rain')).text).toMatch(/^No\. It is not raining/);
});
