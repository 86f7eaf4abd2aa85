import { expect, test } from 'vitest';
import { startLab } from '../support/lab.ts';

const SAY = `query ($query: String!, $conversation: String, $history: [String!]) {
  search(query: $query, conversation: $conversation, history: $history) { question text }
}`;
const UNCLEAR = /^I can't tell what that refers to/;

async function expectAnswers(dialogues: Record<string, RegExp>) {
  const lab = await startLab();
  await lab.ask('is everything ok');
  for (const [conversation, expected] of Object.entries(dialogues)) {
    let text = '';
    for (const query of conversation.split(' | ')) ({ text } = (await lab.data(SAY, { query, conversation })).search);
    expect.soft(text, conversation).toMatch(expected);
  }
  return lab;
}

// The lab's clock says Wednesday, 10 am. Thursday is wet and windy, Saturday freezes and Sunday has snow.
test('a weather question keeps the town and the time of the talk, unless it has its own', async () => {
  const lab = await expectAnswers({
    'forecast for tomorrow | should I take an umbrella': /^Yes\. Rain is likely tomorrow/,
    "what's tomorrow's weather | is it windy": /^Yes\..* tomorrow/,
    'weather on Sunday | is it going to snow | how cold will it be': /on Sunday/,
    'weather on Sunday | will it snow in the morning': /on Sunday morning/,
    'Tokyo weather | and on Friday | will it be windy there': /on Friday in Tokyo/,
    'weather in tokyo | what about the wind': /in Tokyo/,
    'weather in Tokyo | and in three hours': /three hours in Tokyo/,
    'weather in Tokyo on Friday | and here': /Friday in Sampletown/,
    'weather in Tokyo on Friday | is it raining': /now in Tokyo/,
    'weather tomorrow | is it windy right now': /now/,
    'weather tomorrow | when will it snow': /Sunday/,
    'weather yesterday | will it rain': /today/,
    'weather in Tokyo | how warm is the office': /^Office Temperature/,
    'weather in Tokyo | is the water hot': /^(?!.*Tokyo)/s,
  });
  const { search } = await lab.data(SAY, { query: 'will it rain', history: ['weather in Tokyo', 'and on Friday'] });
  expect(search.question).toBe('will it rain in Tokyo on Friday');
});

test('a sum or the clock has one part exchanged, or else declines', () =>
  expectAnswers({
    'what is 10% of 250 | what about 30%': /is 75\b/,
    'what is 10% of 250 | and of 90': /is 9\b/,
    'what is 10% of 250 | plus 5': UNCLEAR,
    'what is 6 times 9 | and 4': UNCLEAR,
    'convert 2 miles to km | and 3 feet | and in cm': /91\.44/,
    'what time is it in Paris | and in three hours': UNCLEAR,
    'what time is it in Paris | and tomorrow': UNCLEAR,
    'what time will it be in Tokyo in three hours': /^I can't tell/,
  }));

test('a meal keeps its day, a day its meal, and a collection its author', () =>
  expectAnswers({
    'who led Peru in 1969 | and 1975': /Peru in 1975/,
    'what is for dinner | what about tomorrow': /^Dinner tomorrow/,
    'what is for dinner tomorrow | and lunch': /lunch.* tomorrow/i,
    'do we have books by Le Guin | and films?': /films by "Le Guin"/,
  }));

test('an exception or a limit lies within the days that were asked about', () =>
  expectAnswers({
    'will it snow on Sunday apart from the morning': /^No\./,
    'will it rain tomorrow except after noon': /^No\./,
    'will it rain this week except in the afternoon and evening': /^(?!.*likely)/,
    'will it rain tomorrow morning or evening': /tomorrow evening/,
    'is it colder on Sunday evening than in the morning': /on Sunday morning/,
    'will it snow for the rest of the week after Friday': /^Yes\..*Sunday/,
    'will it rain the rest of this week': /^Yes\./,
  }));
