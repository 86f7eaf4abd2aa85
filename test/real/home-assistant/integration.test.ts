import { readdirSync, readFileSync } from 'node:fs';
import { afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { StandIn } from '../../../src/demo/stand-in.ts';
import { MINUTE } from '../../../src/platform/clock.ts';
import { packagePath } from '../../../src/platform/package.ts';
import { clientOf, temporaryFolder } from '../../support/lab.ts';
import { freePort } from '../../support/reference.ts';
import { addWatch, changeWatch } from '../../watches/support.ts';
import { recipe, relayModel } from './recipes.ts';
import { useHomeAssistant } from './server.ts';

vi.setConfig({ testTimeout: 5 * MINUTE });

const FOLDER = 'custom_components/hearthgraph';
const KEY = 'a-reader-key';
const [AGENT, ALERT] = ['conversation.hearthgraph', 'event.hearthgraph_alert'];

const ha = useHomeAssistant({
  configuration: { automation: [recipe('alias')] },
  files: Object.fromEntries(
    readdirSync(packagePath(FOLDER), { recursive: true })
      .filter((name) => /\.(py|json)$/.test(name))
      .map((name) => [`${FOLDER}/${name}`, readFileSync(packagePath(`${FOLDER}/${name}`), 'utf8')]),
  ),
});

// Home Assistant logs what an integration does wrong, and carries on.
afterEach(() => expect(ha.output).not.toMatch(/custom integration 'hearthgraph'|hearthgraph\/\w+\.py/));

const soon = (read) => expect.poll(read, { interval: 200, timeout: MINUTE });
const stateOf = async (id) => (await ha.admin.state(id)).state;
const sensors = async () =>
  (await ha.admin.rest('/api/states')).filter(({ entity_id }) => entity_id.startsWith('binary_sensor.hearthgraph'));

async function addEntry(handler, form) {
  const step = await ha.admin.addIntegration(handler, form);
  expect(step, JSON.stringify(step.errors)).toMatchObject({ type: 'create_entry', result: { state: 'loaded' } });
  onTestFinished(() => ha.admin.rest(`/api/config/config_entries/entry/${step.result.entry_id}`, undefined, 'DELETE'));
  return step.result;
}

/** A server that keeps its port through a restart. */
async function startServer() {
  const settings = { API_KEYS: 'owner', READ_API_KEYS: KEY, PORT: String(await freePort()) };
  const lab = await ha.lab({ only: ['uptime'], serving: true, settings });
  const owner = clientOf(lab.url, { 'x-api-key': 'owner' });
  await soon(async () => (await owner.ask('is the garage door open')).sourceUsed).toBe('ha');
  return { lab, owner, connect: () => addEntry('hearthgraph', { url: lab.url, api_key: KEY }) };
}

async function say(text, more = {}) {
  const { response, ...rest } = await ha.resident.command('conversation/process', { agent_id: AGENT, text, ...more });
  return { ...rest, type: response.response_type, speech: response.speech.plain.speech };
}

it('says what is wrong with an address or a key, and asks again for a key that stops working', async () => {
  const { lab } = await startServer();
  const other = await new StandIn(() => ({ body: '<title>Router</title>' })).start();
  onTestFinished(() => other.close());
  const errorOf = async (url, api_key) => (await ha.admin.addIntegration('hearthgraph', { url, api_key })).errors.base;
  expect(await errorOf(lab.url)).toBe('invalid_auth');
  expect(await errorOf(lab.url, 'wrong')).toBe('invalid_auth');
  expect(await errorOf(`http://127.0.0.1:${await freePort()}`)).toBe('cannot_connect');
  expect(await errorOf(other.url)).toBe('unusable');

  await addEntry('hearthgraph', { url: ` ${lab.url.replace('http://', '')}/graphql/`, api_key: `${KEY}\n` });
  expect(await ha.admin.addIntegration('hearthgraph', { url: lab.url, api_key: KEY })).toMatchObject({
    reason: 'already_configured',
  });

  await lab.restart({ READ_API_KEYS: 'another' });
  const flows = () => ha.admin.command('config_entries/flow/progress');
  await soon(flows).toMatchObject([{ handler: 'hearthgraph', context: { source: 'reauth' } }]);
  const [{ flow_id }] = await flows();
  expect(
    await ha.admin.rest(`/api/config/config_entries/flow/${flow_id}`, { url: lab.url, api_key: 'another' }),
  ).toMatchObject({ reason: 'reauth_successful' });
  await soon(async () => (await say('is jellyfin up')).speech).toMatch(/^No\W+Jellyfin/);
});

it('holds a conversation, and leaves commands to Home Assistant', async () => {
  const { lab, connect } = await startServer();
  await connect();
  const { speech, conversation_id } = await say('is the kitchen door locked');
  expect(speech).toMatch(/^No\W+Kitchen Door is unlocked/);
  expect((await say('and the front?', { conversation_id })).speech).toMatch(/^Yes\W+Front Door is locked/);
  expect((await say('and the front?')).speech).not.toMatch(/^Yes/);
  // Home Assistant has a sentence for this one too, and would say only "No, off".
  expect((await say('is the bed light on')).speech).toMatch(/^No\W+Bed Light is off/);
  expect(await say('bed light on?')).toMatchObject({ type: 'query_answer' });
  expect(await stateOf('light.bed_light')).toBe('off');

  await lab.app.close();
  expect(await say('is the bed light on')).toMatchObject({ type: 'error', speech: 'Hearthgraph cannot be reached.' });
  expect(await say('can you turn on the bed light?')).toMatchObject({ type: 'action_done' });
  expect(await stateOf('light.bed_light')).toBe('on');
  await lab.start();
});

it('takes the reply to "which one?" for no command, in a voice pipeline', async () => {
  await ha.admin.setState('light.desk_lamp', 'on', { friendly_name: 'Desk Lamp' });
  await ha.admin.setState('light.floor_lamp', 'off', { friendly_name: 'Floor Lamp' });
  await (await startServer()).connect();
  const { id: pipeline } = await ha.admin.command('assist_pipeline/pipeline/create', {
    ...{ name: 'Voice', language: 'en', conversation_engine: AGENT, conversation_language: 'en' },
    ...{ stt_engine: null, stt_language: null, tts_engine: null, tts_language: null, tts_voice: null },
    ...{ wake_word_entity: null, wake_word_id: null, prefer_local_intents: true },
  });
  async function assist(text, conversation_id) {
    const run = { pipeline, conversation_id, start_stage: 'intent', end_stage: 'intent', input: { text } };
    const events = await ha.resident.command('assist_pipeline/run', run, ({ type }) => type === 'run-end');
    const { response, ...rest } = events.find(({ type }) => type === 'intent-end').data.intent_output;
    return { ...rest, speech: response.speech.plain.speech };
  }
  const asked = await assist('is the lamp on');
  expect(asked).toMatchObject({ speech: expect.stringMatching(/^Which one/), continue_conversation: true });
  expect((await assist('the floor lamp', asked.conversation_id)).speech).toMatch(/^No\W+Floor Lamp is off/);
});

it("knows the speaker's room", async () => {
  const place = async (name, entity_id) => {
    const { area_id } = await ha.admin.command('config/area_registry/create', { name });
    const { device_id } = await ha.admin.command('config/entity_registry/get', { entity_id });
    await ha.admin.command('config/device_registry/update', { device_id, area_id });
    return device_id;
  };
  await ha.admin.act('light.turn_off', { entity_id: 'light.ceiling_lights' });
  const device_id = await place('Attic', 'light.ceiling_lights');
  await place('Study', 'light.office_rgbw_lights');
  await (await startServer()).connect();
  const question = 'is the light on in here';
  expect((await say(question, { device_id })).speech).toMatch(/^No\W+Ceiling Lights/);
  expect((await say(question, { device_id, satellite_id: 'light.office_rgbw_lights' })).speech).toMatch(
    /^Yes\W+Office/,
  );
});

it('is a tool for an LLM agent', async () => {
  const { entry_id } = await (await startServer()).connect();
  const ollama = await addEntry('ollama', { url: (await relayModel()).url });
  const options = { name: 'Relay', model: 'relay:latest', llm_hass_api: [`hearthgraph-${entry_id}`] };
  expect(await ha.admin.addSubentry(ollama.entry_id, 'conversation', options)).toMatchObject({ type: 'create_entry' });
  await soon(() => stateOf('conversation.relay')).not.toBe('unavailable');
  const { speech } = await say(JSON.stringify({ query: 'is everything up' }), { agent_id: 'conversation.relay' });
  expect(speech).toContain('Jellyfin is down');
});

it("turns a watch's sensor on, runs the manual's automation, and never reads its own entities back", async () => {
  const { owner, connect } = await startServer();
  await connect();
  expect((await addWatch(owner, 'every weekday at 7 send me the briefing')).userErrors).toEqual([]);
  const { watch } = await addWatch(owner, 'the garage door is open');
  await soon(sensors).toMatchObject([{ state: 'off', attributes: { watch: watch.id } }]);
  const [{ entity_id }] = await sensors();
  expect(entity_id).toBe('binary_sensor.hearthgraph_garage_door_is_open');

  await ha.admin.act('cover.open_cover', { entity_id: 'cover.garage_door' });
  await soon(() => stateOf(entity_id)).toBe('on');
  expect((await ha.admin.state(ALERT)).attributes).toMatchObject({ event_type: 'fired', watch: watch.id });
  await soon(() => ha.admin.command('persistent_notification/get')).toContainEqual(
    expect.objectContaining({ title: 'Alert: Garage Door is open', message: expect.stringContaining('Garage Door') }),
  );
  for (const id of [entity_id, AGENT, ALERT])
    expect(await owner.data(`{ homeEntity(id: "${id}") { id } }`)).toEqual({ homeEntity: null });

  await ha.admin.act('cover.close_cover', { entity_id: 'cover.garage_door' });
  await soon(() => stateOf(entity_id)).toBe('off');
  await owner.data(changeWatch('Pause', watch.id));
  await soon(() => stateOf(entity_id)).toBe('unknown');
  await owner.data(changeWatch('Remove', watch.id));
  await soon(sensors).toEqual([]);
});

it('is unavailable through an outage, and then tells of an alert that came and went meanwhile', async () => {
  const { lab, owner, connect } = await startServer();
  const port = lab.environment.PORT;
  await addWatch(owner, 'the front door is unlocked');
  const start = new Date().toISOString();
  await connect();
  await soon(sensors).toMatchObject([{ state: 'off' }]);
  const [{ entity_id }] = await sensors();

  await lab.restart({ PORT: '0' });
  await soon(() => stateOf(entity_id)).toBe('unavailable');
  const status = async () =>
    (await clientOf(lab.url, { 'x-api-key': KEY }).data('{ watches { status } }')).watches[0].status;
  await soon(status).toBe('CLEAR');
  await ha.admin.act('lock.unlock', { entity_id: 'lock.front_door' });
  await soon(status).toBe('FIRING');
  await ha.admin.act('lock.lock', { entity_id: 'lock.front_door' });
  await soon(status).toBe('CLEAR');
  await lab.restart({ PORT: port });

  const past = async (id) =>
    (
      await ha.admin.rest(
        `/api/history/period/${start}?filter_entity_id=${id}&skip_initial_state&significant_changes_only=0`,
      )
    ).flat();
  const kinds = async () => (await past(ALERT)).flatMap(({ attributes }) => attributes.event_type ?? []);
  await soon(kinds).toEqual(['fired', 'cleared']);
  await soon(async () => (await past(entity_id)).map(({ state }) => state).join()).toMatch(/unavailable.*,on,.*off$/);
});

it('starts over with a server that has other data, and gives no sensor to another watch', async () => {
  const { lab, owner, connect } = await startServer();
  await addWatch(owner, 'the front door is unlocked');
  await connect();
  await soon(sensors).toHaveLength(1);
  await lab.restart({ DATA_DIR: temporaryFolder() });
  await soon(() => owner.ask('is the garage door open')).toMatchObject({ sourceUsed: 'ha' });
  await addWatch(owner, 'the garage door is open');
  await soon(sensors).toMatchObject([{ entity_id: 'binary_sensor.hearthgraph_garage_door_is_open', state: 'off' }]);
});
