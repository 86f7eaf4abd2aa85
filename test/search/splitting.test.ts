import fc from 'fast-check';
import { expect, it } from 'vitest';
import { outcomes, startPlanningLab } from './support.ts';

it('splits compound questions, typed or spoken', async () => {
  const table = [
    ['the weather and are the doors locked', 'forecast, ha'],
    ['weather, doors locked?', 'forecast, ha'],
    ['weather doors locked', 'forecast, ha'],
    ['give me the headlines the weather and the status of my servers', 'news, forecast, uptime'],
    ['whats the weather are the doors locked is plex up', 'forecast, ha, uptime'],
    ['Is it raining? Any headlines? Thanks!', 'forecast, news'],
    ['headlines plus the forecast as well as which lights are on', 'news, forecast, ha'],
    ['check the weather and also rss and is it up', 'forecast, news, uptime'],
    ['news from Ohio, plus I need the weather', 'news, forecast'],
    ['news on Spain and Portugal today and is the garage open', 'news, ha'],
    ['what is the weather and zigbee2mqtt keeps crashing', 'forecast, kiwix'],
    ["any headlines and what's up with quasars", 'news, kiwix'],
    ['difference between ZFS and Btrfs and will it snow', 'kiwix, forecast'],
    ['who was Ada Lovelace and what is tungsten', 'kiwix, kiwix'],
    ['tell me about tungsten and the weather tomorrow', 'kiwix, forecast'],
    ['is the garage open and are the lights on', 'ha'],
    ['are my services up and the doors locked', 'uptime, ha'],
    ['office humidity along with the forecast', 'ha, forecast'],
    ['will it rain today and how windy is it in Oslo', 'forecast, forecast'],
    ['what changed overnight, anything down, and do I need a coat', 'changes, uptime, forecast'],
    ['are the windows shut if it is going to rain', 'ha, forecast'],
    ['headlines weather doors and the servers', 'news, forecast, ha, uptime'],
    ['im off to work is the garage shut and will it snow', 'ha, forecast'],
    ['good morning whats the news and how cold will it be outside', 'news, forecast'],
  ];
  expect(await outcomes(table, (await startPlanningLab()).route)).toEqual(table);
});

it('leaves titles, pairs, comparisons and follow-ups whole', async () => {
  const lab = await startPlanningLab();
  const whole = [
    'pride and prejudice',
    'who wrote the old man and the sea',
    'who sang thunder and lightning',
    'are the front and back doors locked',
    'are Plex and Jellyfin up',
    'are sonarr and radarr running',
    'check if Plex and Nextcloud are up',
    'news on spain and portugal today',
    'weather in trinidad and tobago',
    'will there be wind and rain today and tomorrow',
    'difference between the weather and the climate',
    'compare Python and Rust',
    'when and where was Marie Curie born',
    'who was Ada Lovelace and when did she die',
    'what is ZFS and how does it work',
    'is Jellyfin down and since when',
    "I'm off to the coast, will it rain",
    'bedroom temperature tonight',
    'when did we order the robot vacuum',
    'can you see whether my desk lamp is working',
    'local weather update',
    'remember that the key is in the garage',
    'confirm that nothing is open in the lounge',
    'should the thermostat turn on the heating',
    'weather in Paris, Texas',
    'do you know what the forecast is saying for Oslo',
    'hey, is the garage open, please',
    'check if the oven is on',
    'should I take a coat, do you think',
    'if a tree falls in a forest, does it make a sound',
    "if you don't mind, what's the forecast",
  ];
  const table = whole.map((question) => [question, [null, question]]);
  const partsOf = ({ condition, steps }) => [condition, ...steps.map(({ question }) => question)];
  expect(await outcomes(table, (question) => lab.plan(question).then(partsOf))).toEqual(table);
});

it('finds the condition, with or without the comma, and what follows the consequence', async () => {
  const lab = await startPlanningLab();
  const table = [
    ['if Plex is down, tell me', 'Plex is down: uptime'],
    ['if plex is down tell me', 'plex is down: uptime'],
    ['if the garage is open close it', 'the garage is open: ha'],
    ['if the back door is unlocked lock it', 'the back door is unlocked: ha'],
    ['if the front door lock is jammed then call me', 'the front door lock is jammed: ha'],
    ['if the doors are locked i can go to bed', 'the doors are locked: ha'],
    ['if the office is over 25.5°, open a window', 'the office is over 25.5°: ha'],
    ['should it rain tomorrow, remind me to take a hat and gloves', 'it rain tomorrow: forecast'],
    ['in case the NAS is offline let me know', 'the NAS is offline: uptime'],
    ['if it doesnt rain tomorrow ill mow', 'it doesnt rain tomorrow: forecast'],
    ['if the garage isnt open go to bed', 'the garage isnt open: ha'],
    ['if more than 2 services are down page me', 'more than 2 services are down: uptime'],
    [
      'if it rains tomorrow, tell me, and do we have Matilda',
      expect.stringMatching(/^it rains tomorrow: forecast, \w/),
    ],
    ['if Plex is down, tell me, and do we have any quince', expect.stringMatching(/^Plex is down: uptime, \w/)],
    ['if we are out of quince, what is tungsten', expect.stringMatching(/^we are out of quince: \S+, kiwix$/)],
    ['if Plex is down tell me and should I take a hat today', 'Plex is down: uptime, forecast'],
    ['if its sunny on friday lets walk', 'its sunny on friday: forecast'],
    ['if plex is down im off to bed', 'plex is down: uptime'],
    ['should the nas go offline page me', 'the nas go offline: uptime'],
    ['as long as the garage is shut we can leave', 'the garage is shut: ha'],
    ['if Plex is down, tell me, unless the NAS is down', 'Plex is down: uptime'],
    ['if the NAS is up, tell me, otherwise restart Plex', 'the NAS is up: uptime'],
    ['if it snows, warn me, and any headlines?', 'it snows: forecast, news'],
    ['headlines, and if the NAS is down, tell me', 'the NAS is down: news, uptime'],
    ['if my services are down, tell me and which lights are on', 'my services are down: uptime, ha'],
    ['if its going to rain are the windows closed', 'its going to rain: forecast, ha'],
    ['if Plex, Jellyfin or the NAS is down, tell me', 'Plex, Jellyfin or the NAS is down: uptime'],
    ['if the garage is open and it is raining warn me', 'the garage is open and it is raining: ha, forecast'],
    ['if the front and back doors are locked, say so', 'the front and back doors are locked: ha'],
  ];
  const told = async (question) => `${(await lab.plan(question)).condition}: ${await lab.route(question)}`;
  expect(await outcomes(table, told)).toEqual(table);
});

it('refuses more than eight parts before it asks anything', async () => {
  const lab = await startPlanningLab();
  const parts = (count) => Array.from({ length: count }, (_, index) => `what is element ${index}`).join(' and ');
  expect((await lab.plan(parts(8))).steps).toHaveLength(8);
  const { errors } = await lab.graphql('query ($query: String!) { search(query: $query) { text } }', {
    query: parts(9),
  });
  expect(errors).toMatchObject([{ message: 'The question has more than 8 parts.', extensions: { code: 'BAD_INPUT' } }]);
  expect(lab.web.queries).toEqual([]);
});

it('plans any text into one to eight steps, or refuses it', async () => {
  const { searcher, context } = await startPlanningLab();
  const pieces =
    "if|unless|should|in case|and|also|or|then|,|?|.|&|is|it's|the|weather|doors|Plex|down|tell me|what|everyone talks about|constructor|\ud800|25°".split(
      '|',
    );
  const texts = fc.array(
    fc.oneof({ weight: 6, arbitrary: fc.constantFrom(...pieces) }, fc.string({ unit: 'grapheme' })),
    { maxLength: 40, size: 'max' },
  );
  const plans = async (text) => {
    const plan = await searcher.plan(text, context).catch((error) => error);
    if (plan instanceof Error) return expect(plan.code).toBe('BAD_INPUT');
    expect(plan.steps.length).toBeGreaterThan(0);
    expect(plan.steps.length).toBeLessThanOrEqual(8);
    for (const { sources, reason } of plan.steps)
      expect([sources[0], reason]).toEqual([expect.any(String), expect.stringMatching(/\.$/)]);
  };
  await fc.assert(
    fc.asyncProperty(texts, async (each) => void (await plans(each.join(' ')))),
    { seed: 3, numRuns: 400 },
  );
  for (const unit of ['a and ', 'if ', ',', 'x', 'ﷺ', 'if it is, ']) await plans(unit.repeat(8000 / unit.length));
});
