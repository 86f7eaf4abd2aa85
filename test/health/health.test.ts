import { expect, it } from 'vitest';
import { startLab } from '../support/lab.ts';

const SIX = ['kiwix', 'forecast', 'news', 'web', 'uptime', 'ha'];
const statusesOf = async (lab) => {
  const { sources } = await lab.get('/health');
  return SIX.map((name) => sources[name].status);
};

it('reports working, broken and missing backends', async () => {
  const lab = await startLab({ only: SIX.slice(0, 5), before: ({ news }) => news.fail(500) });
  await expect.poll(() => statusesOf(lab)).toEqual(['ok', 'ok', 'error', 'ok', 'ok', 'not_configured']);
  expect(await lab.get('/health')).toMatchObject({
    status: 'ok',
    kiwix_books_loaded: lab.kiwix.books.length,
    sources: { news: { error: 'FreshRSS failed (HTTP 500). See its log.' } },
  });
});

it('starts and answers while every backend is hung, without waiting for a probe to give up', async () => {
  const lab = await startLab({
    before: (backends) => Promise.all(Object.values(backends).map((backend) => backend.fail('hung'))),
  });
  const { status, sources } = await lab.get('/health');
  expect(status).toBe('ok');
  for (const name of SIX) expect(sources[name].error).toContain('has not answered yet');
});

it('stops trusting a good probe once a question has failed there', async () => {
  const lab = await startLab({ only: ['web'] });
  await expect.poll(async () => (await lab.get('/health')).sources.web.status).toBe('ok');
  await lab.web.fail('refused');
  await lab.ask('usb hubs', { source: 'web' });
  expect((await lab.get('/health')).sources.web.status).toBe('error');
});
