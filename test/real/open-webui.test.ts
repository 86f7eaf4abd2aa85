// The recipes of docs/clients.md, in a browser, against a running Open WebUI on this machine.
// Set REAL_OPEN_WEBUI_URL, and REAL_OPEN_WEBUI_EMAIL and REAL_OPEN_WEBUI_PASSWORD for its admin. Its settings are overwritten.
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { StandIn } from '../../src/demo/stand-in.ts';
import { MINUTE } from '../../src/platform/clock.ts';
import { launchBrowser } from '../support/browser.ts';
import { clientOf, startLab } from '../support/lab.ts';

const { REAL_OPEN_WEBUI_URL: url, REAL_OPEN_WEBUI_EMAIL: email, REAL_OPEN_WEBUI_PASSWORD: password } = process.env;
/** The path of Mnemolis's mnemolis_tool.py, which is not ours to ship. */
const mnemolisTool = process.env.REAL_MNEMOLIS_TOOL;
const KEY = 'sample-key';
const QUESTION = 'what is tungsten';
const ANSWER = 'Tungsten is a dense grey metal';
const PATIENT = { timeout: MINUTE, interval: 250 };

/** A model that calls our tool if it is offered, and then repeats what it was given, citing its first source. */
async function startEchoingModel() {
  function replyTo({ messages, tools = [] }) {
    const { role, content } = messages.at(-1);
    const name = tools
      .map((tool) => tool.function.name)
      .find((each) => /search_homelab|^search_web$|^(hearthgraph_)?search$/.test(each));
    if (name && role === 'user') {
      const call = { name, arguments: JSON.stringify({ query: QUESTION }) };
      return { tool_calls: [{ index: 0, id: 'call', type: 'function', function: call }] };
    }
    if (content.includes('"queries"')) return { content: JSON.stringify({ queries: [QUESTION] }) };
    const source = /<source id="1".*?>(.*?)<\/source>/s.exec(content.split('<context>').at(-1))?.[1];
    return { content: source ? `${source} [1]` : role === 'tool' ? content.replaceAll('\\n', '\n') : 'Nothing.' };
  }
  const model = new StandIn(({ path, body }) => {
    if (path === '/v1/models') return { body: { data: [{ id: 'echo' }] } };
    const request = JSON.parse(body);
    const message = { role: 'assistant', ...replyTo(request) };
    if (!request.stream) return { body: { choices: [{ message }] } };
    const chunk = {
      choices: [{ index: 0, delta: message, finish_reason: message.tool_calls ? 'tool_calls' : 'stop' }],
    };
    return {
      headers: { 'content-type': 'text/event-stream' },
      body: `data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`,
    };
  });
  onTestFinished(() => model.close());
  return model.start();
}

describe.skipIf(!url)('Open WebUI', { timeout: 4 * MINUTE }, () => {
  let browser;
  let token;
  beforeAll(async () => {
    ({ token } = await (await clientOf(url).post('/api/v1/auths/signin', { email, password })).json());
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  const admin = () => clientOf(url, { authorization: `Bearer ${token}` });

  async function post(path, body) {
    const reply = await admin().post(path, body);
    expect(reply.status, path).toBe(200);
    return reply.json();
  }

  /** A keyed Hearthgraph and the echoing model as Open WebUI's connections, and no tools. */
  async function start({ ui = {}, settings } = {}) {
    const lab = await startLab({ only: ['kiwix', 'uptime'], settings: { API_KEYS: KEY, ...settings } });
    const model = await startEchoingModel();
    await post('/openai/config/update', {
      ENABLE_OPENAI_API: true,
      OPENAI_API_BASE_URLS: [`${lab.url}/v1`, `${model.url}/v1`],
      OPENAI_API_KEYS: [KEY, ''],
      OPENAI_API_CONFIGS: {},
    });
    await setToolServers([]);
    await setUi(ui);
    const { data, ask } = clientOf(lab.url, { 'x-api-key': KEY });
    // The first question pays for starting up, beside a heavy Open WebUI.
    const { text, sections } = await ask(QUESTION, { deadlineMs: MINUTE });
    expect(text).toContain(ANSWER);
    const [article] = sections[0].results;
    const searched = async () => (await data('{ queryLog { query } }')).queryLog.map(({ query }) => query).slice(0, -1);
    return { lab, article, searched };
  }

  const setUi = (ui) =>
    post('/api/v1/users/user/settings/update', { ui: { showChangelog: false, params: {}, toolServers: [], ...ui } });
  const setToolServers = (servers) => post('/api/v1/configs/tool_servers', { TOOL_SERVER_CONNECTIONS: servers });
  const toolServer = (address, type = 'openapi') => ({
    type,
    url: address,
    path: 'openapi.json',
    auth_type: 'bearer',
    key: KEY,
    config: { enable: true },
    info: { id: 'hearthgraph', name: 'Hearthgraph' },
  });
  const setWebSearch = (lab) =>
    post('/api/v1/retrieval/config/update', {
      web: {
        ENABLE_WEB_SEARCH: true,
        WEB_SEARCH_ENGINE: 'external',
        EXTERNAL_WEB_SEARCH_URL: `${lab.url}/web-search`,
        EXTERNAL_WEB_SEARCH_API_KEY: KEY,
        BYPASS_WEB_SEARCH_WEB_LOADER: true,
        BYPASS_WEB_SEARCH_EMBEDDING_AND_RETRIEVAL: true,
      },
    });

  /** Asks in a new chat, and returns the page and its reply. */
  async function chat(parameters, prepare) {
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    page.setDefaultTimeout(MINUTE);
    await page.route(
      (address) => address.hostname !== '127.0.0.1' && address.origin !== url,
      (route) => route.abort(),
    );
    await page.addInitScript((value) => localStorage.setItem('token', value), token);
    await page.goto(`${url}/?${new URLSearchParams(parameters)}`);
    await page.locator('#chat-input').fill(QUESTION);
    await prepare?.(page);
    await page.locator('#send-message-button').click();
    const reply = page.locator('.chat-assistant').last();
    await expect.poll(() => reply.innerText(), PATIENT).toContain(ANSWER);
    return { page, reply };
  }

  const linksIn = (reply) => expect.poll(() => reply.locator('a').evaluateAll((all) => all.map(({ href }) => href)));

  it('takes Hearthgraph as its model, links the article, and has none of its own prompts searched', async () => {
    const { article, searched } = await start();
    const { page, reply } = await chat({ model: 'hearthgraph' });
    await linksIn(reply).toContain(article.url);
    await expect.poll(() => page.title(), PATIENT).toContain(QUESTION);
    const messages = [{ role: 'user', content: 'private words' }];
    for (const task of ['title', 'follow_up', 'tags', 'image_prompt', 'queries', 'emoji', 'moa']) {
      const body = { model: 'hearthgraph', messages, prompt: 'private words', responses: ['a'], type: 'web_search' };
      await post(`/api/v1/tasks/${task}/completions`, body);
    }
    expect(await searched()).toEqual([QUESTION]);
  });

  it.each([
    ['/tool', 'openapi', 'server:hearthgraph'],
    ['/mcp', 'mcp', 'server:mcp:hearthgraph'],
  ])("calls %s as an admin's tool, which gives a link to cite", async (path, type, tools) => {
    const { lab, article } = await start();
    await setToolServers([toolServer(lab.url + path, type)]);
    await linksIn((await chat({ model: 'echo', tools })).reply).toContain(article.url);
  });

  it("calls a user's own tool from the browser", async () => {
    const { lab, article } = await start({ settings: { ALLOWED_ORIGINS: url } });
    await post('/api/v1/configs/import', { config: { 'direct.integrations.enable': true } });
    await setUi({ toolServers: [toolServer(`${lab.url}/tool`)] });
    const { reply } = await chat({ model: 'echo' }, async (page) => {
      await page.locator('#integration-menu-button').click();
      await page.getByText(/^\s*Tools/).click();
      await page.getByText('Hearthgraph', { exact: true }).click();
      await page.keyboard.press('Escape');
    });
    await linksIn(reply).toContain(article.url);
  });

  it.runIf(mnemolisTool)("calls Mnemolis's tool, with the key in its address", async () => {
    const { lab } = await start();
    const id = `mnemolis_${Date.now()}`;
    await post('/api/v1/tools/create', { id, name: id, content: readFileSync(mnemolisTool, 'utf8'), meta: {} });
    onTestFinished(() => admin().request(`/api/v1/tools/id/${id}/delete`, { method: 'DELETE' }));
    await post(`/api/v1/tools/id/${id}/valves/update`, { MNEMOLIS_URL: `${lab.url}/k/${KEY}` });
    const { reply } = await chat({ model: 'echo', tools: id });
    expect(await reply.innerText()).toContain('Result from search');
  });

  it('hands web search to the model, with the link', async () => {
    const { lab, article } = await start();
    await setWebSearch(lab);
    const { reply } = await chat({ model: 'echo', 'web-search': true });
    expect(await reply.innerText()).toContain(article.url);
  });

  it('cites web search with legacy function calling', async () => {
    const { lab, article } = await start({ ui: { params: { function_calling: 'legacy' } } });
    await setWebSearch(lab);
    const { page, reply } = await chat({ model: 'echo', 'web-search': true });
    await reply.getByText('1 Source', { exact: true }).last().click();
    await reply.locator('[id^=source-]').first().click();
    await linksIn(page.getByRole('dialog')).toContainEqual(expect.stringContaining(article.url));
  });
});
