import { expect, it, onTestFinished, vi } from 'vitest';
import { StandIn } from '../../../src/demo/stand-in.ts';
import { MINUTE } from '../../../src/platform/clock.ts';
import { clientOf } from '../../support/lab.ts';
import { addWatch } from '../../watches/support.ts';
import { recipe, relayModel } from './recipes.ts';
import { useHomeAssistant } from './server.ts';

vi.setConfig({ testTimeout: 5 * MINUTE });

const KEY = 'a-reader-key';

const ha = useHomeAssistant({
  configuration: { rest: [], automation: [], webhook: null },
  // So that a test can stand for a sender that is not on the local network.
  http: { use_x_forwarded_for: true, trusted_proxies: ['127.0.0.1/32'] },
});

const keyedLab = ({ settings, ...options } = {}) =>
  ha.lab({ only: ['uptime'], settings: { API_KEYS: 'owner', READ_API_KEYS: KEY, ...settings }, ...options });

async function addEntry(handler, form) {
  const step = await ha.admin.addIntegration(handler, form);
  expect(step, JSON.stringify(step.errors)).toMatchObject({ type: 'create_entry', result: { state: 'loaded' } });
  onTestFinished(() => ha.admin.rest(`/api/config/config_entries/entry/${step.result.entry_id}`, undefined, 'DELETE'));
  return step.result;
}

async function addAgent(entry, name, options) {
  const step = await ha.admin.addSubentry(entry.entry_id, 'conversation', { name, ...options });
  expect(step).toMatchObject({ type: 'create_entry' });
  const id = `conversation.${name.toLowerCase()}`;
  await expect.poll(async () => (await ha.admin.state(id)).state).not.toBe('unavailable');
  return id;
}

const say = async (agent_id, text) =>
  (await ha.resident.command('conversation/process', { agent_id, text })).response.speech.plain.speech;

it('is a voice agent through the Ollama integration, with commands left to Home Assistant', async () => {
  const lab = await keyedLab();
  expect(await ha.admin.addIntegration('ollama', { url: lab.url, api_key: 'wrong' })).toMatchObject({
    errors: { base: 'invalid_auth' },
  });
  const entry = await addEntry('ollama', { url: lab.url, api_key: KEY });
  expect(entry.title).not.toContain(KEY);
  expect(await ha.admin.addSubentry(entry.entry_id, 'conversation', { name: 'No', model: 'llama3' })).toMatchObject({
    reason: 'download_failed',
  });
  const agent = await addAgent(entry, 'Voice', { model: 'hearthgraph-voice' });
  expect(await say(agent, 'is everything up')).toMatch(/^No\W+Jellyfin is down[^*#]*$/);

  const { id: pipeline } = await ha.admin.command('assist_pipeline/pipeline/create', {
    ...{ name: 'Voice', language: 'en', conversation_engine: agent, conversation_language: 'en' },
    ...{ stt_engine: null, stt_language: null, tts_engine: null, tts_language: null, tts_voice: null },
    ...{ wake_word_entity: null, wake_word_id: null, prefer_local_intents: true },
  });
  async function assist(text) {
    const run = { pipeline, start_stage: 'intent', end_stage: 'intent', input: { text } };
    const events = await ha.resident.command('assist_pipeline/run', run, ({ type }) => type === 'run-end');
    return events.find(({ type }) => type === 'intent-end').data.intent_output.response.speech.plain.speech;
  }
  await assist('turn on the bed light');
  expect((await ha.admin.state('light.bed_light')).state).toBe('on');
  expect(await assist('is jellyfin up')).toMatch(/^No\W+Jellyfin/);
});

it('takes the key in the address, where the Ollama form has no field for it', async () => {
  const lab = await keyedLab();
  const entry = await addEntry('ollama', { url: `${lab.url}/k/${KEY}` });
  const agent = await addAgent(entry, 'Keyed', { model: 'hearthgraph-voice:latest' });
  expect(await say(agent, 'is the front door locked')).toMatch(/^Yes\W+Front Door is locked/);
});

/** An agent with our MCP tools, whose model only relays. */
async function toolAgent(name, lab, query = '') {
  const model = await relayModel();
  const mcp = await addEntry('mcp', { url: `${lab.url}/k/${KEY}/mcp${query}` });
  const ollama = await addEntry('ollama', { url: model.url });
  const agent = await addAgent(ollama, name, { model: 'relay:latest', llm_hass_api: [`mcp-${mcp.entry_id}`] });
  return { model, search: (input) => say(agent, JSON.stringify(input)) };
}

it('is a tool through the MCP integration, which accepts every schema of every set', async () => {
  const lab = await keyedLab();
  const query = '?tools=watches,memory,catalog,graph';
  const { model, search } = await toolAgent('Tools', lab, query);
  expect(await search({ query: 'is everything up' })).toContain('Jellyfin');
  const names = model.tools.map(({ name }) => name).join();
  for (const part of ['search', 'watch', 'memory', 'thing_read']) expect(names).toContain(part);
});

it('gives the MCP integration the rest of an answer when a source hangs, however long we would wait', async () => {
  const lab = await keyedLab({ only: ['uptime', 'web'], settings: { FUSION_TIMEOUT_SECONDS: '120' } });
  const { search } = await toolAgent('Slow', lab);
  await lab.web.fail('hung');
  const said = await search({ query: 'what is jellyfin', source: 'fusion', fusion_sources: ['uptime', 'web'] });
  expect(said).toMatch(/Jellyfin is down.*SearXNG did not answer in time/s);
});

it("feeds the manual's REST sensor", async () => {
  const lab = await keyedLab();
  const summary = () => lab.get(`/k/${KEY}/summary`);
  await expect.poll(summary).toMatchObject({ services: { down: 1 }, home: { critical: expect.any(Number) } });
  ha.configure(recipe('rest', `${lab.url}/k/${KEY}`));
  await ha.admin.act('rest.reload');
  const { headline, status, services } = await summary();
  await expect
    .poll(() => ha.admin.state('sensor.homelab'))
    .toMatchObject({ state: headline, attributes: { status, services } });
});

it("delivers a watch's alert to the manual's automation, also from a Tailscale address", async () => {
  const automation = recipe('triggers');
  ha.configure({ automation: [automation] });
  await ha.admin.act('automation.reload');
  const tailnet = await new StandIn(async ({ path, body }) => {
    const headers = { 'content-type': 'application/json', 'x-forwarded-for': '100.64.0.7' };
    return { status: (await fetch(ha.url + path, { method: 'POST', headers, body })).status };
  }).start();
  onTestFinished(() => tailnet.close());
  const WEBHOOK_URLS = `${tailnet.url}/api/webhook/${automation.triggers[0].webhook_id}`;
  const lab = await keyedLab({ serving: true, settings: { WEBHOOK_URLS } });
  const owner = clientOf(lab.url, { 'x-api-key': 'owner' });
  await owner.ask('is the garage door open');
  expect((await addWatch(owner, 'the garage door is open')).watch).toMatchObject({ verdict: 'NO' });
  await ha.admin.act('cover.open_cover', { entity_id: 'cover.garage_door' });
  await expect
    .poll(() => ha.admin.command('persistent_notification/get'), { interval: 500, timeout: MINUTE })
    .toContainEqual(
      expect.objectContaining({
        title: expect.stringMatching(/^Alert: /),
        message: expect.stringContaining('Garage Door'),
      }),
    );
});
