import { expect, test } from 'vitest';
import { MINUTE } from '../../src/platform/clock.ts';
import { clientOf, startLab } from '../support/lab.ts';

const SAY = `query ($query: String!, $conversation: String, $history: [String!], $source: String) {
  search(query: $query, conversation: $conversation, history: $history, source: $source) { question text asksBack sourceUsed }
}`;

async function talk(client, conversation, ...messages) {
  let answer;
  for (const query of messages) answer = (await client.data(SAY, { query, conversation })).search;
  return answer;
}

const searches = (lab) => lab.web.calls.filter((call) => call.includes('/search'));

const DIALOGUES = [
  ['is the back door locked | and the front?', /^Yes\. Front Door Lock is locked/],
  ['is the back door locked | thanks | since when?', /unlocked, and has been for 25 minutes/],
  ['is the back door locked | why? | is it open', /^No\. Back Door is closed/],
  ['is the back door locked | what about the other one', /^Yes\. Front Door Lock/],
  ['is the back door locked | and the side?', /nothing called "side door"/],
  ['is the back door locked | is the garage door open', /^No\. Garage Door is closed/],
  ['is the back door locked | is it raining', /not raining/],
  ['is the back door locked | what about the weather', /Sampletown/],
  ['what is the temperature in the office | what about the bedroom', /^Bedroom Temperature is 18.9/],
  ['what is the temperature in the office | and yesterday?', /^Office Temperature had a low .* yesterday/],
  ['how warm is the office | and the humidity?', /^Office Humidity is 44%/],
  ['is the office above 20 degrees | and the bedroom', /^No\. Bedroom Temperature/],
  ['is the light on in the kitchen | and in the bedroom | and the fan', /^No\. Bedroom Fan is off/],
  ['are all the doors locked | which ones?', /^Back Door Lock is unlocked/],
  ['how many lights are on | and off?', /^3 of 7 lights are off/],
  ['who is home | and Sam? | when did he leave', /^Sam is away, and has been for 2 hours/],
  ['is the office window open | when did Ada Lovelace write her program', /^# Ada Lovelace/],
  ['how warm is the bedroom | is that warmer than the office', /^No\. Bedroom Temperature/],
  ['is anything down | why?', /Jellyfin.*502/],
  ['will it rain today | and tomorrow? | in the afternoon?', /tomorrow afternoon/],
  ['who was Ada Lovelace | when did she die', /Died: 27 November 1852/],
  ['is the window open | the office one', /^Yes\. Office Window/],
  ['is the window open | the second', /^No\. Bedroom Window/],
  ['which lights are on | how bright is it | kitchen', /^Kitchen Light is on \(80%\)/],
  ['is the back door closed | locked too?', /^No\. Back Door Lock/],
  ['is the back door locked | oh dear, since when', /Back Door Lock.*25 minutes/],
  ['is the kitchen light on | no, not the kitchen, the bedroom', /^\w+\. Bedroom/],
  ['is the office window open | the bedroom one, not the office', /^No\. Bedroom Window/],
  ['is the back door locked | why, sorry, how long has it been unlocked', /25 minutes/],
  ['which windows are open | which are shut', /^[^.]*Bedroom Window(?!.*Door)/],
  ["which windows are open | which one's shut", /^[^.]*Bedroom Window(?!.*Door)/],
  ['is the office window open | is the bedroom one open', /^No\. Bedroom Window is closed\.$/],
  ['is the office window open | and the other windows', /^(?!No|Yes).*Office Window/],
  ['where is Alex | Sam?', /^Sam is away/],
  ["who is in | who isn't", /^Sam is away/],
  ['is the office warmer than the bedroom | by how much', /°C higher/],
  ['how warm is the bedroom | and the office | what is the difference', /°C higher/],
  ['is the office above 20 degrees | what about 15', /^Yes\. Office Temperature/],
  ['how many lights are on in the kitchen | and overall', /of 7 lights are on/],
  ['is the kitchen light on | what brightness', /^Kitchen Light.*80%/],
  ['is the back door locked | and the front | are both locked', /^No\..*Back Door Lock/],
  // The figure and the kind of thing stay those of the last question.
  ['is the front door locked | back', /^No\. Back Door Lock/],
  ['is the office above 20 degrees | give me the precise value | and in the bedroom', /Bedroom Temperature[^;]*$/],
  ['is the kitchen light on | by how much', /^Kitchen Light.*80%/],
  ['is the kitchen light on | and the one in the sauna | the bedroom then', /^\w+\. Bedroom (?:Light|Lamp)/],
  ['is the window open | and the other rooms', /^Office Window is open[^.]*\.$/],
  ['is the office window open | are the others closed', /^Yes\.(?!.*Office Window is open)/],
  ['is the kitchen light on | are the rest off', /^No\.(?!.*(?:Kitchen Light|Washing)).*Floor Lamp/],
  ["is the floor lamp on | the desk's?", /^Yes\. Desk Lamp/],
  ['is the coffee machine off | when did it quit', /^Coffee Machine is stopped/],
  ['is everybody in | anyone missing', /^Sam is away/],
  ['how warm is it inside | is its battery fine', /^Which one/],
  ['is anything wrong | how long has it been unlocked', /^Back Door Lock.*25 minutes/],
  // Rankings of what was just spoken of, or of the rest of its kind.
  ['how warm is the office | and the bedroom | which is cooler', /^Bedroom Temperature is 18.9 °C, the coldest/],
  ['how warm is the office | and the bedroom | the warmer one is which', /^Office Temperature .* the warmest/],
  ['how warm is the office | and the coldest?', /^The coldest room is/],
  ['which battery is the lowest | what comes next', /^(?!Back Door).*Battery is \d+%/],
  ['which lights are on | which went on earliest', /is on.*the longest/],
  // The room, wherever in the sentence it is pointed at.
  ['how warm is the bedroom | and the window in there?', /Bedroom/],
  ['is the office window open | how humid is that room', /^Office Humidity/],
  ['how warm is the bedroom | what about the window, is that open', /^No\. Bedroom Window/],
  ['how warm is the office | is the light on inside it', /^\w+\. (?:Office|Desk)/],
  ['is the garage door open | how warm is it inside', /^(?!.*(?:Office|Bedroom) Temperature).*garage/i],
  ['how warm is it in the office | how humid', /^Office Humidity/],
  ['how warm is the office | try the bedroom', /^Bedroom Temperature/],
  // The rooms that were just told, or asked about in turn.
  ['which rooms are below 19 degrees | is a window open in any of them', /^No\. (?!.*Office).*Bedroom Window/],
  ['which windows are open | how warm are those rooms', /^Office Temperature is [\d.]+ °C\.$/],
  ['how warm is the office | and the bedroom | are the windows shut in both', /^(?!Yes).*Office Window/],
  // A ranking in time keeps its state.
  ['where is everyone | who came home first', /^Alex is home/],
  ['where is everyone | who went out first', /^Sam is away/],
  // One of several, and the other.
  ['is the window open | the office one | and the other one, is it open', /^No\. Bedroom Window/],
  ['which windows are open | how many of them are in the bedroom', /^0 of 1/],
  ['how many lights are on in the kitchen | how many all told', /of 7 lights are on/],
  ['have we left any windows open | which?', /^(?!.*(?:was|were) open).*Office Window/],
  ['are the lights off in the kitchen | which is still on', /^Kitchen Light is on \(80%\)\.$/],
  ['is the office window open | any others open', /^(?!Yes).*Office Window/],
  // Its gist, in any order and behind any exclamation.
  ['is the back door locked | Good grief. Been like that since what time?', /Back Door Lock.*25 minutes/],
  ['is the kitchen light on | at what percentage', /^Kitchen Light.*80%/],
  ['how warm is the office | my aunt needs it in fahrenheit', /^Office Temperature is [\d.]+ °F/],
  ['which doors are unlocked | is it closed at least', /^Yes\. Back Door is closed/],
  ['is the office window open | I said office but I wanted the bedroom', /^No\. Bedroom Window/],
  ['is the back door locked | how long | and is the front door?', /^Yes\. Front Door Lock/],
  ['is the kitchen light on | garage door too?', /Garage Door is closed/],
  ['is the kitchen light on | how longs that been on', /^Kitchen Light is on[^.]*has been for[^.]*\.$/],
  ['which lights are on | except the kitchen | how many of them are in the bedroom', /^0 of /],
  ['is the back door locked | who did it', /^Back Door Lock is unlocked\. I can't tell who did that/],
  ['is the kitchen light on | when did someone switch that on', /^Kitchen Light/],
  // "Else" leaves out what was just spoken of, and keeps its state.
  ['is jellyfin down | is anything else?', /^No\..*leaves out Jellyfin/],
  ['is anything down | anything else', /^No\..*leaves out Jellyfin/],
  ['is the desk lamp on | is there anything else on', /^Yes\.(?!.*Desk Lamp is on).*Kitchen Light/],
  ['is the back door unlocked | anything else', /^(?!Yes).*Front Door Lock is locked/],
  ['is Alex home | is anybody else', /^No\. Sam is away/],
];

test('a machine has many figures, and a comparison keeps the one that was asked for', async () => {
  const lab = await startLab({ only: ['prometheus'] });
  await lab.ask('is everything ok');
  for (const [dialogue, expected] of [
    ['what is the cpu usage of proxmox | and the nas | which is lower', /^nas .* CPU, the lowest/],
    ['how much memory is the nas using | and proxmox | which is higher', /^proxmox .* memory, the highest/],
    ['what is the cpu usage of proxmox | and the nas | what is the difference', /^nas is 22% lower\..*CPU/],
    ['what is the cpu usage of proxmox | is that more than the nas', /^Yes\..*CPU/],
  ] as const)
    expect.soft((await talk(lab, dialogue, ...dialogue.split(' | '))).text, dialogue).toMatch(expected);
});

test('a word or two after a private question never reach the web', async () => {
  const lab = await startLab();
  await lab.ask('is everything ok');
  for (const word of ['gas?', 'topped up?', 'enough?', 'does that matter', 'sourdough'])
    await talk(lab, word, 'is the back door locked', word);
  expect(searches(lab)).toEqual([]);
});

test('things that each name their figure are ranked together', async () => {
  const lab = await startLab({ only: ['ha'] });
  for (const question of [
    'which is warmer, the bedroom temperature or the office temperature',
    'which of the office temperature and the bedroom temperature is warmer',
  ])
    expect.soft((await lab.ask(question)).text, question).toMatch(/^Office Temperature .* the warmest/);
});

test('what cannot be filled in is declined, is not looked up, and leaves no older subject behind', async () => {
  const lab = await startLab();
  await lab.ask('is everything ok');
  for (const dialogue of [
    'what colour',
    'is anything wrong | anything else',
    'is the back door locked | what about that then',
    'is the back door locked | which is warmer',
    'are the doors locked | are the lights on in them',
    'is the kitchen light on | is theirs',
    'is the kitchen light on | is ours',
    "is the washer on | the desk's?",
    'is the kitchen light on | and the thing beside it',
    'is the kitchen light on | who is absent',
    'is the back door locked | and not the front? | since when',
    'is the back door locked | and not the front? | is it open',
  ])
    expect.soft((await talk(lab, dialogue, ...dialogue.split(' | '))).text, dialogue).toMatch(/^I can't tell what/);
  expect(searches(lab)).toEqual([]);
  const kept = await talk(lab, 'a', 'is the back door locked', 'which is warmer', 'since when');
  expect(kept.text).toContain('Back Door Lock');
  const afterNothing = await talk(lab, 'b', 'is the back door locked', 'what did I say', 'since when');
  expect(afterNothing.text).toContain('Back Door Lock');
});

test('the room and the person that were asked about are kept, and a piece of lore is not about the home', async () => {
  const lab = await startLab();
  await lab.ask('is everything ok');
  expect((await talk(lab, 'a', 'how warm is the bedroom', 'is the window open')).text).toMatch(/^No\. Bedroom Window/);
  const left = await talk(lab, 'b', 'is Sam home', 'is the back door locked', 'when did he leave');
  expect(left.text).toMatch(/^Sam is away, and has been for 2 hours/);
  expect((await lab.ask('is it true that moles are blind')).sourceUsed).not.toBe('ha');
});

test('a follow-up fills its gaps from the last question of its conversation', async () => {
  const lab = await startLab();
  await lab.ask('is everything ok');
  for (const [dialogue, expected] of DIALOGUES)
    expect.soft((await talk(lab, dialogue, ...dialogue.split(' | '))).text, dialogue).toMatch(expected);
});

test('and from a history that was never seen', async () => {
  const lab = await startLab();
  await lab.ask('is everything ok');
  for (const [dialogue, expected] of DIALOGUES) {
    const history = dialogue.split(' | ');
    const query = history.pop();
    expect.soft((await lab.data(SAY, { query, history })).search.text, dialogue).toMatch(expected);
  }
});

test('an ambiguous question gets one question back, in a conversation only', async () => {
  const lab = await startLab({ only: ['ha'] });
  const text = 'Which one: Office Window or Bedroom Window?';
  expect(await talk(lab, 'a', 'is the window open')).toMatchObject({ text, asksBack: true });
  expect((await talk(lab, 'a', 'both')).text).toMatch(/Office Window is open/);
  expect((await lab.ask('is the window open')).text).toMatch(/^Partly/);
  expect((await talk(lab, 'b', 'is the back door locked', 'and not the front?')).asksBack).toBe(true);
});

test('context belongs to one key and one id, and expires', async () => {
  const lab = await startLab({ only: ['ha'], settings: { READ_API_KEYS: 'one-key,other-key' } });
  const [one, other] = ['one-key', 'other-key'].map((key) => clientOf(lab.url, { 'x-api-key': key }));
  await one.post('/search', { query: 'is the back door locked', conversation: 'a' });
  expect((await talk(other, 'a', 'since when?')).asksBack).toBe(true);
  expect((await talk(one, 'b', 'since when?')).asksBack).toBe(true);
  expect((await talk(one, 'a', 'since when?')).text).toContain('Back Door Lock');
  lab.clock.advance(10 * MINUTE);
  expect((await talk(one, 'a', 'why?')).asksBack).toBe(true);
  const { errors } = await one.graphql(SAY, { query: 'why', conversation: 'a'.repeat(201) });
  expect(errors[0].message).toContain('conversation has 201 characters');
});

test('a follow-up to a private question stays home, and one to a general question may leave', async () => {
  const lab = await startLab();
  await talk(lab, 'a', 'what did my doctor say about my rash', 'and eczema?', 'what about psoriasis');
  await talk(lab, 'b', 'is the back door locked');
  await lab.data(SAY, { query: 'and the front?', conversation: 'b', source: 'web' });
  await talk(lab, 'c', 'is Sam home', 'search the web for him');
  expect(searches(lab)).toEqual([]);
  expect(await talk(lab, 'd', 'what is the capital of France', 'and Peru?')).toMatchObject({
    question: 'what is the capital of Peru',
    sourceUsed: 'web',
  });
  expect(searches(lab)).not.toEqual([]);
});
