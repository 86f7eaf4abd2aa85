import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { startLab } from '../support/lab.ts';

const addressesIn = (html) => [...html.matchAll(/(?:src|href)="([^"]+)"/g)].map(([, address]) => address);

it('serves the page and its assets without a key, by relative addresses, under a strict policy', async () => {
  const lab = await startLab({ only: [], settings: { API_KEYS: 'an-operators-key' } });
  const page = await lab.request('/');
  expect(page.headers.get('cache-control')).toBe('no-cache');
  expect(page.headers.get('content-security-policy')).toMatch(/^default-src 'none'(; [a-z-]+ '(self|none)')+$/);

  const addresses = addressesIn(await page.text());
  expect(addresses).toHaveLength(3);
  for (const address of addresses) {
    expect(address).toMatch(/^assets\//);
    const asset = await lab.request(`/${address}`);
    expect(asset.status).toBe(200);
    expect(asset.headers.get('cache-control')).toContain('immutable');
    expect(asset.headers.get('content-encoding')).toBe('gzip');
  }
});

it('serves nothing but built assets', async () => {
  const lab = await startLab({ only: [] });
  for (const name of ['gone-AAAAAAAA.js', '..%2Findex.html', '..%2F..%2Fhearthgraph.js'])
    expect((await lab.request(`/assets/${name}`)).status).toBe(404);
});

it('keeps the first page under 120 kB of gzipped script', async () => {
  const lab = await startLab({ only: [] });
  const scripts = new Set(addressesIn(await (await lab.request('/')).text()).filter((each) => each.endsWith('.js')));
  let bytes = 0;
  for (const address of scripts) {
    const code = await (await lab.request(`/${address}`)).text();
    bytes += gzipSync(code).length;
    for (const [, name] of code.matchAll(/(?:from|import)"\.\/([^"]+)"/g)) scripts.add(`assets/${name}`);
  }
  expect(scripts.size).toBeGreaterThan(1);
  expect(bytes).toBeLessThan(120_000);
});
