import { expect, test } from 'vitest';
import { startLab } from '../support/lab.ts';

const opening = ({ text }) => text.split('\n')[0];

test('a chatty question about the whole home is told what needs attention, with no Yes or No, and stays home', async () => {
  const lab = await startLab();
  await lab.ask('is everything ok');
  for (const question of [
    'everything bonzer back home?',
    'has the house fallen apart without me',
    'any calamity at ours I should hear of?',
    'Right, how is the old place faring?',
    'has something gone awry since we set off from the house',
    'is there something I need to fret about',
    "is there something at the house that can't wait",
    "anything which won't keep till I land",
    'About to board, all calm back home?',
    'is the house holding up over there',
  ]) {
    const said = opening(await lab.ask(question));
    expect.soft(said, question).toMatch(/needs? attention: .*Back Door Lock/);
    expect.soft(said, question).not.toMatch(/^(?:Yes|No)\b|can't tell/);
  }
  expect(lab.web.calls.filter((call) => call.includes('/search'))).toEqual([]);
});

test('"something up" asks what is wrong, and odd words about the home keep a question from the web', async () => {
  const lab = await startLab();
  await lab.ask('is everything ok');
  expect(opening(await lab.ask('is something up'))).toMatch(/^Yes\. .*Back Door Lock/);
  await lab.ask('Nothing squiffy occurring indoors, is there?');
  await lab.ask('Take-off soon. Anything at home that a wise traveller would regret overlooking?');
  expect(lab.web.calls.filter((call) => call.includes('/search'))).toEqual([]);
});

test('a question that only mentions a home or a worry is not taken for one about all of it', async () => {
  const lab = await startLab();
  await lab.ask('is everything ok');
  for (const question of [
    'is everything defrosted at home',
    'is asbestos a serious problem in the home',
    'anything to worry about with ibuprofen',
    'any trouble with Plex at home',
    'is there anything good to eat at home',
  ])
    expect.soft((await lab.ask(question)).text, question).not.toContain('I took that as');
  expect((await lab.ask('any issues at home last night')).sourceUsed).toBe('changes');
});

test('a condition counts at the end of a question too, and a courtesy is none', async () => {
  const lab = await startLab();
  await lab.ask('is everything ok');
  const verdictOf = async (query) =>
    (await lab.data('query ($query: String!) { search(query: $query) { verdict } }', { query })).search.verdict;
  expect(await verdictOf('how warm is the office, if the back door is unlocked')).toBe('YES');
  expect(await verdictOf('remind me to ring Sam if the garage door is open')).toBe('NO');
  expect(await verdictOf('is the garage door open, if you can tell')).toBeNull();
});

test('what cannot be known of a doer or of a container is said to be so', async () => {
  const lab = await startLab({ only: ['ha', 'uptime', 'docker', 'web'] });
  await lab.ask('is everything ok');
  for (const [question, expected] of [
    ['who opened the office window', /is open\. I can't tell who did that/],
    ['how much ram is the caddy container using', /^Docker does not report its memory use/],
    ['which container has the most memory', /^Docker has no memory use readings/],
    ['do any containers keep going down', /crash-looping/],
    ['what brought Jellyfin down', /Jellyfin is down.*502/],
    ['what knocked Jellyfin offline', /Jellyfin is down.*502/],
  ])
    expect.soft(opening(await lab.ask(question)), question).toMatch(expected);
  expect((await lab.ask('what is playing')).sourceUsed).toBe('ha');
});

test('the shape of a question shows that it asks after the home, whatever its words for "home" and "well"', async () => {
  const lab = await startLab();
  await lab.ask('is everything ok');
  for (const question of [
    "what's the gist",
    'Dobry den, all fine at the chalupa?',
    'is everything in apple-pie order back home',
    'You guys doing okay back there at the house?',
    'has the house thrown a fit',
    'Been out all night, did we miss anything wrong?',
    'anything at home that would spoil my evening',
    'Just parked. How fares the realm?',
  ])
    expect.soft(opening(await lab.ask(question)), question).toMatch(/needs? attention: .*Back Door Lock/);
  await lab.ask('is everything fine in the sticks');
  expect(lab.web.calls.filter((call) => call.includes('/search'))).toEqual([]);
});

test('a topic anywhere in a chatty question keeps the all-clear from answering it', async () => {
  const lab = await startLab();
  await lab.ask('is everything ok');
  for (const question of [
    'any plumbing problems at home',
    'is grandma ok at home',
    'is the house wifi fine',
    'do we have eggs at home',
    'I took two aspirin, is there something I need to fret about',
    'Any dramas at home, battery-wise?',
    "what's the gist of Hamlet",
  ])
    expect.soft((await lab.ask(question)).text, question).not.toContain('I took that as');
});

test('a check-in before another question still covers every source', async () => {
  const lab = await startLab();
  await lab.ask('is everything ok');
  const { text } = await lab.ask('all fine at home? is the garage door shut?');
  expect(text).toMatch(/need attention: .*Jellyfin is down/);
  expect(text).toContain('Garage Door is closed');
  expect((await lab.ask('no worries, is the garage door shut?')).text).not.toContain('Jellyfin');
});
