import type { Socket } from 'socket.io-client';
import { validated } from '../../platform/backend.ts';
import { Problem } from '../../platform/problem.ts';
import { loginReplySchema } from './kuma-wire.ts';

export const KUMA = { label: 'Uptime Kuma', urlSetting: 'UPTIME_KUMA_URL' };

const CHECK_ACCOUNT = 'Check UPTIME_KUMA_USERNAME and UPTIME_KUMA_PASSWORD.';
/** 1.23 never says when it is ready, and drops what is sent too early. */
const SETTLE_MS = 100;
const RESEND_MS = 2000;

/** Logs each new socket in. Password logins are rationed for the whole server, so the token is kept and tried first. */
export class KumaLogin {
  private token?: string;

  constructor(
    private readonly username: string | undefined,
    private readonly password: string | undefined,
  ) {}

  /** Starts once the server is ready. Success shows in the data that follows; failure aborts `life`. */
  attach(socket: Socket, life: AbortController): void {
    let timer: NodeJS.Timeout | undefined;
    const stop = () => clearTimeout(timer);
    const sendIn = (ms: number) => {
      stop();
      timer = setTimeout(send, ms);
    };
    const send = () => {
      const { username, password, token } = this;
      if (!username) return life.abort(new Problem('UNAUTHORIZED', 'Uptime Kuma asks for a login.', CHECK_ACCOUNT));
      sendIn(RESEND_MS);
      const [event, credentials] = token ? ['loginByToken', token] : ['login', { username, password: password ?? '' }];
      socket.emit(event, credentials, (reply: unknown) => {
        stop();
        try {
          if (!this.accept(reply, token !== undefined)) send();
        } catch (problem) {
          life.abort(problem);
        }
      });
    };
    socket.once('info', () => this.username && sendIn(SETTLE_MS));
    socket.once('loginRequired', () => sendIn(0));
    // With authentication off the data comes unasked, and a refused login would mean nothing.
    socket.once('monitorList', stop);
    socket.once('setup', () =>
      life.abort(new Problem('MISCONFIGURED', 'Uptime Kuma has no user yet.', 'Open it and create one.')),
    );
    life.signal.addEventListener('abort', stop);
    if (!this.username) sendIn(RESEND_MS);
  }

  /** False when only the kept token was refused, which a password change causes. */
  private accept(data: unknown, byToken: boolean): boolean {
    const reply = validated(KUMA, loginReplySchema, data);
    this.token = reply.ok ? (reply.token ?? this.token) : undefined;
    if (reply.ok || byToken) return reply.ok;
    if (reply.tokenRequired) {
      const fix = 'Turn off two-factor authentication for its user.';
      throw new Problem('UNAUTHORIZED', 'Uptime Kuma asks for a two-factor code.', fix);
    }
    if (/frequently/i.test(reply.msg))
      throw new Problem('RATE_LIMITED', 'Uptime Kuma is limiting logins.', 'Wait a minute.');
    throw new Problem('UNAUTHORIZED', 'Uptime Kuma refused the login.', CHECK_ACCOUNT);
  }
}
