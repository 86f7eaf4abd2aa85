import type { Socket } from 'socket.io-client';
import type * as z from 'zod';
import type { Clock } from '../../platform/clock.ts';
import { validated } from '../../platform/network/backend.ts';
import { Problem } from '../../platform/problem.ts';
import { CODE_LASTS_MS, twoFactorCode } from './kuma-two-factor.ts';
import { loginReplySchema } from './kuma-wire.ts';

export const KUMA = { label: 'Uptime Kuma', urlSetting: 'UPTIME_KUMA_URL' };

const CHECK_ACCOUNT = 'Check UPTIME_KUMA_USERNAME and UPTIME_KUMA_PASSWORD.';
/** 1.23 never says when it is ready, and drops what is sent too early. */
const SETTLE_MS = 100;
const RESEND_MS = 2000;

export interface KumaAccount {
  username?: string;
  password?: string;
  twoFactorSecret?: string;
  /** A session token, which replaces all of the above. */
  token?: string;
}

/** A code works once, so after a quick restart the current one is spent. Uptime Kuma also takes the next. */
type Attempt = 'token' | 'password' | 'code' | 'next code';

const refusal = (message: string, fix: string) => new Problem('UNAUTHORIZED', message, fix);

/** Logs each new socket in. Password logins are rationed for the whole server, so the token is kept and tried first. */
export class KumaLogin {
  private token?: string;

  constructor(
    private readonly account: KumaAccount,
    private readonly clock: Clock,
  ) {
    this.token = account.token;
  }

  /** Starts once the server is ready. Success shows in the data that follows; failure aborts `life`. */
  attach(socket: Socket, life: AbortController): void {
    const canLogIn = !!(this.token || this.account.username);
    let attempt: Attempt = this.token ? 'token' : 'password';
    let timer: NodeJS.Timeout | undefined;
    const stop = () => clearTimeout(timer);
    const sendIn = (ms: number) => {
      stop();
      timer = setTimeout(send, ms);
    };
    const send = () => {
      if (!canLogIn) return life.abort(refusal('Uptime Kuma asks for a login.', CHECK_ACCOUNT));
      const sent = attempt;
      // A server that has answered once is listening, and a code must not be sent twice.
      if (sent === 'token' || sent === 'password') sendIn(RESEND_MS);
      socket.emit(...this.messageFor(sent), (data: unknown) => {
        if (sent !== attempt) return;
        stop();
        try {
          const reply = validated(KUMA, loginReplySchema, data);
          if (reply.ok) {
            this.token = reply.token ?? this.token;
            return;
          }
          attempt = this.afterRefusal(sent, reply);
          send();
        } catch (problem) {
          life.abort(problem);
        }
      });
    };
    socket.once('info', () => canLogIn && sendIn(SETTLE_MS));
    socket.once('loginRequired', () => sendIn(0));
    // With authentication off the data comes unasked, and a refused login would mean nothing.
    socket.once('monitorList', stop);
    socket.once('setup', () =>
      life.abort(new Problem('MISCONFIGURED', 'Uptime Kuma has no user yet.', 'Open it and create one.')),
    );
    life.signal.addEventListener('abort', stop);
    if (!canLogIn) sendIn(RESEND_MS);
  }

  private messageFor(attempt: Attempt): [event: string, credentials: unknown] {
    if (attempt === 'token') return ['loginByToken', this.token];
    const { username, password = '', twoFactorSecret = '' } = this.account;
    if (attempt === 'password') return ['login', { username, password }];
    const at = this.clock.now() + (attempt === 'code' ? 0 : CODE_LASTS_MS);
    return ['login', { username, password, token: twoFactorCode(twoFactorSecret, at) }];
  }

  /** The next way to log in. Throws if none is left. */
  private afterRefusal(attempt: Attempt, { tokenRequired, msg }: z.infer<typeof loginReplySchema>): Attempt {
    if (/frequently/i.test(msg)) throw new Problem('RATE_LIMITED', 'Uptime Kuma is limiting logins.', 'Wait a minute.');
    switch (attempt) {
      case 'token':
        if (!this.account.username)
          throw refusal(
            'Uptime Kuma refused the login token.',
            'A change of password ends it. Renew UPTIME_KUMA_TOKEN.',
          );
        this.token = undefined;
        return 'password';
      case 'password':
        if (!tokenRequired) throw refusal('Uptime Kuma refused the login.', CHECK_ACCOUNT);
        if (this.account.twoFactorSecret) return 'code';
        throw refusal('Uptime Kuma asks for a two-factor code.', 'Set UPTIME_KUMA_2FA_SECRET or UPTIME_KUMA_TOKEN.');
      case 'code':
        return 'next code';
      case 'next code':
        throw refusal(
          'Uptime Kuma refused the two-factor code.',
          "Check UPTIME_KUMA_2FA_SECRET, and that both machines' clocks are right.",
        );
    }
  }
}
