import { on } from 'node:events';
import WebSocket from 'ws';

const PASSWORD = 'only on loopback';

async function send(url, init) {
  const reply = await fetch(url, init);
  const text = await reply.text();
  if (!reply.ok) throw new Error(`${url} answered ${reply.status}: ${text}`);
  return JSON.parse(text);
}

/** Home Assistant's REST and WebSocket APIs, with one user's token. */
export class User {
  constructor(url, token) {
    Object.assign(this, { url, token });
  }

  /** A POST if there is a body. */
  rest(path, body, method = body ? 'POST' : 'GET') {
    const headers = {
      'content-type': 'application/json',
      ...(this.token && { authorization: `Bearer ${this.token}` }),
    };
    return send(this.url + path, { method, headers, body: JSON.stringify(body) });
  }

  /** One command's result. With `isLast`, its events up to that one. Each has its own socket, so a restart breaks none. */
  async command(type, fields = {}, isLast = undefined) {
    const socket = new WebSocket(`${this.url.replace('http', 'ws')}/api/websocket`);
    const events = [];
    try {
      for await (const [data] of on(socket, 'message', { close: ['close'] })) {
        const message = JSON.parse(data);
        if (message.type === 'auth_required') socket.send(JSON.stringify({ type: 'auth', access_token: this.token }));
        else if (message.type === 'auth_ok') socket.send(JSON.stringify({ id: 1, type, ...fields }));
        else if (message.type === 'event') {
          events.push(message.event);
          if (isLast?.(message.event)) return events;
        } else if (!message.success) throw new Error(`${type}: ${JSON.stringify(message.error ?? message)}`);
        else if (!isLast) return message.result;
      }
      throw new Error(`${type}: the socket closed.`);
    } finally {
      socket.terminate();
    }
  }

  /** Calls an action such as `lock.unlock`, and waits for its end. */
  act(action, data = {}) {
    const [domain, service] = action.split('.');
    return this.command('call_service', { domain, service, service_data: data });
  }

  state(id) {
    return this.rest(`/api/states/${id}`);
  }

  /** A state with no device and no registry entry behind it. */
  setState(id, state, attributes = {}) {
    return this.rest(`/api/states/${id}`, { state, attributes });
  }

  /** Adds an integration, giving each form its answers. Returns the last step, whose `result` is the entry. */
  addIntegration(handler, ...forms) {
    return this.fillIn('/api/config/config_entries/flow', handler, forms);
  }

  addSubentry(entryId, type, ...forms) {
    return this.fillIn('/api/config/config_entries/subentries/flow', [entryId, type], forms);
  }

  async fillIn(path, handler, forms) {
    let step = await this.rest(path, { handler });
    for (const form of forms) step = await this.rest(`${path}/${step.flow_id}`, form);
    while (step.type.startsWith('progress')) step = await this.rest(`${path}/${step.flow_id}`);
    return step;
  }
}

/** Makes the owner and a user who is no admin, and returns a long-lived token of each. */
export async function onboard(url) {
  const client_id = `${url}/`;
  const nobody = new User(url);
  async function longLived(code) {
    const body = new URLSearchParams({ grant_type: 'authorization_code', code, client_id });
    const { access_token } = await send(`${url}/auth/token`, { method: 'POST', body });
    return new User(url, access_token).command('auth/long_lived_access_token', { client_name: 'Tests', lifespan: 1 });
  }

  // The later steps of onboarding add integrations that call out.
  const owner = { name: 'Alex', username: 'alex', password: PASSWORD, language: 'en', client_id };
  const admin = new User(url, await longLived((await nobody.rest('/api/onboarding/users', owner)).auth_code));

  const { user } = await admin.command('config/auth/create', { name: 'Hearthgraph', group_ids: ['system-users'] });
  const credentials = { username: 'hearthgraph', password: PASSWORD };
  await admin.command('config/auth_provider/homeassistant/create', { user_id: user.id, ...credentials });
  const login = { client_id, redirect_uri: client_id, handler: ['homeassistant', null] };
  const { flow_id } = await nobody.rest('/auth/login_flow', login);
  const { result } = await nobody.rest(`/auth/login_flow/${flow_id}`, { client_id, ...credentials });
  return { admin: admin.token, resident: await longLived(result) };
}
