import { createHash, randomBytes } from 'node:crypto';

export interface Login {
  username: string;
  password: string;
}

const md5 = (...parts: string[]) => createHash('md5').update(parts.join(':')).digest('hex');
const quoted = (text: string) => `"${text.replace(/["\\]/g, '\\$&')}"`;

/** Answers a `WWW-Authenticate` challenge: Basic, or Digest with MD5 as Calibre offers it. It serves many requests. */
export function authorizer(challenge: string, { username, password }: Login): (target: string) => string {
  if (!/^digest /i.test(challenge)) return () => `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`;
  const offered = (name: string) => new RegExp(`\\b${name}="([^"]*)"`, 'i').exec(challenge)?.[1] ?? '';
  const [realm, nonce] = [offered('realm'), offered('nonce')];
  let uses = 0;
  return (uri) => {
    const count = (++uses).toString(16).padStart(8, '0');
    const cnonce = randomBytes(8).toString('hex');
    const response = md5(md5(username, realm, password), nonce, count, cnonce, 'auth', md5('GET', uri));
    // Node writes headers as Latin-1, and Calibre reads them as UTF-8.
    const fields = { username: Buffer.from(username).toString('latin1'), realm, nonce, uri, cnonce, response };
    const listed = Object.entries(fields).map(([name, value]) => `${name}=${quoted(value)}`);
    return `Digest ${listed.join(', ')}, algorithm=MD5, qop=auth, nc=${count}`;
  };
}
