import { expect, test } from 'vitest';
import { clientOf, startLab } from '../support/lab.ts';

async function kept(client) {
  const { watches } = await client.data('{ watches { understood } }');
  const { results } = (await client.ask('stopcock stairs bins Monday', { source: 'memory' })).sections[0];
  return [...watches.map(({ understood }) => understood), ...results.map(({ snippet }) => snippet)];
}

function chatWith(client, messages = []) {
  return async (content) => {
    messages.push({ role: 'user', content });
    const { message } = await (await client.post('/api/chat', { messages, stream: false })).json();
    messages.push(message);
    return message.content;
  };
}

test('a chat follows up, and keeps a note or a watch on a yes alone', async () => {
  const lab = await startLab({ only: ['ha'] });
  const say = chatWith(lab);
  await say('is the back door locked');
  expect(await say('and the front?')).toMatch(/^Yes\. Front Door Lock/);
  expect(await say('Remember that the stopcock is under the stairs')).toContain('"the stopcock is under the stairs"?');
  expect(await say('no thanks')).toContain('Nothing was saved');
  await say('alert me if the garage door is open');
  await say('is Sam home');
  await say('yes');
  expect(await say('alert me if the moon is cheese')).toMatch(/^Nothing was saved/);
  await say('yes');
  expect(await kept(lab)).toEqual([]);

  await say('remember that the stopcock is under the stairs');
  expect(await say('Yes please!')).toMatch(/^Done/);
  expect(await say('alert me if the garage door is open')).toBe('Shall I watch for this: Garage Door is open?');
  expect(await say('ok')).toMatch(/^Done/);
  expect(await kept(lab)).toEqual(['Garage Door is open', 'Noted today: the stopcock is under the stairs.']);
});

test('nothing is written by a reader, by search, or on a yes to other words', async () => {
  const lab = await startLab({ only: ['ha'], settings: { API_KEYS: 'op-key', READ_API_KEYS: 'read-key' } });
  const [operator, reader] = ['op-key', 'read-key'].map((key) => clientOf(lab.url, { 'x-api-key': key }));
  const request = 'remember that the bins go out on Monday';
  const say = chatWith(reader);
  for (const message of [request, 'yes']) {
    expect(await say(message)).toContain('This key can only read');
    await operator.ask(message, { conversation: 'a' });
  }
  const other = [
    { role: 'user', content: request },
    { role: 'assistant', content: 'Shall I forget it?' },
  ];
  expect(await chatWith(operator, other)('yes')).toMatch(/^Shall I remember/);
  expect(await kept(operator)).toEqual([]);
});

test('a chat offers a watch however it is asked for, and still answers what asks about now', async () => {
  const lab = await startLab({ only: ['ha'] });
  for (const request of [
    'remind me to descale the kettle every Saturday at 11',
    'every weekday at 7 send me the briefing',
    'remind me when the washing machine finishes',
    'give me a shout if the back door opens',
    "I'd like to be notified when Sam gets home",
    'The cat keeps escaping, so buzz me if the back door opens',
    'when the garage door opens, let me know',
  ])
    expect.soft(await chatWith(lab)(request), request).toMatch(/^Shall I watch for this/);
  for (const question of [
    'tell me if the garage door is open',
    'I want to know if Sam is home',
    'remind me when the dentist is',
    'remind me what the office temperature is',
    'what is on every Monday at 7',
    'send me the weather on Friday at 6',
  ])
    expect.soft(await chatWith(lab)(question), question).not.toMatch(/^Shall I|^Nothing was saved/);
});
