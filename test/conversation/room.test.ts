import { expect, test } from 'vitest';
import { startLab } from '../support/lab.ts';

test('"in here" is the room of the speaker', async () => {
  const lab = await startLab({ only: ['ha'] });
  const said = async (query, room) => (await lab.ask(query, { room })).text;
  expect(await said('is the window open in here', 'Office')).toMatch(/^Yes\. Office Window is open/);
  expect(await said('is the window open in here', 'bedroom')).toMatch(/^No\. Bedroom Window is closed/);
  expect(await said('how warm is this room', 'living_room')).toContain('20.8');
  expect(await said('is the window open in here', 'Kitchen')).not.toMatch(/^(Yes|No)\./);
  expect(await said('is the window open in here', 'Dungeon')).not.toMatch(/^(Yes|No)\./);
  const reply = await lab.post('/search', { query: 'is the window open in here?', room: 'study', conversation: 'a' });
  expect((await reply.json()).result).toMatch(/^Yes\. Office Window/);
});

test('a room narrows "the light", and never a question about the whole home', async () => {
  const lab = await startLab({ only: ['ha'] });
  const said = async (query, room) => (await lab.ask(query, { room })).text;
  expect(await said('is the light on', 'Kitchen')).toMatch(/^Yes\. Kitchen Light is on/);
  for (const query of ['are the windows closed', 'is the door locked', 'is the office window open', 'is Sam here'])
    expect(await said(query, 'Bedroom')).toBe(await said(query));
});
