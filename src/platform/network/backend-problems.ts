import { Problem } from '../problem.ts';

/** How messages refer to a backend: by its name and its settings, never by its address. */
export interface BackendNames {
  label: string;
  urlSetting: string;
  /** The settings that hold its credentials, such as "HA_TOKEN". */
  credentials?: string;
}

const NETWORK_REASONS: Record<string, string> = {
  ECONNREFUSED: 'the connection was refused',
  ECONNRESET: 'the connection was dropped',
  ENOTFOUND: 'its host name is unknown',
  EAI_AGAIN: 'its host name could not be looked up',
  EHOSTUNREACH: 'there is no route to its host',
  ENETUNREACH: 'there is no route to its network',
  ETIMEDOUT: 'the connection timed out',
  ENOENT: 'its socket does not exist',
  EACCES: 'this user may not open its socket',
  EPROTO: 'it does not speak HTTPS',
};

export function networkProblem({ label, urlSetting }: BackendNames, error: unknown): Problem {
  if (error instanceof Problem) return error;
  const code = String((error as NodeJS.ErrnoException | undefined)?.code ?? '');
  if (code === 'ERR_BUFFER_TOO_LARGE' || code === 'WS_ERR_UNSUPPORTED_MESSAGE_LENGTH') {
    return new Problem(
      'BAD_REPLY',
      `${label} sent a reply that is too large.`,
      `Check that ${urlSetting} points at it.`,
    );
  }
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code)) {
    const fix = "Renew it, or name your own authority's file in NODE_EXTRA_CA_CERTS.";
    return new Problem('MISCONFIGURED', `The certificate of ${label} is not trusted (${code}).`, fix);
  }
  const reason = NETWORK_REASONS[code] ?? 'the connection failed';
  return new Problem(
    'UNREACHABLE',
    `Could not connect to ${label}: ${reason}.`,
    `Check that it is running, and ${urlSetting}.`,
  );
}

export function statusProblem(names: BackendNames, status: number): Problem {
  const { label, urlSetting, credentials } = names;
  if (status === 401 || status === 403) {
    const fix = credentials ? `Check ${credentials}.` : `If a proxy guards it, put user:password@ in ${urlSetting}.`;
    return new Problem('UNAUTHORIZED', `${label} refused access (HTTP ${status}).`, fix);
  }
  if (status === 429)
    return new Problem('RATE_LIMITED', `${label} is limiting requests (HTTP 429).`, 'Try again later.');
  if (status >= 500) return new Problem('BACKEND_ERROR', `${label} failed (HTTP ${status}).`, 'See its log.');
  if (status >= 300 && status < 400) {
    const fix = `Redirects are not followed: set ${urlSetting} to the final address.`;
    return new Problem('MISCONFIGURED', `${label} answered with a redirect (HTTP ${status}).`, fix);
  }
  if (status < 300) return badReply(names);
  const fix = `Check ${urlSetting}, including any sub-path.`;
  return new Problem('MISCONFIGURED', `${label} did not accept the request (HTTP ${status}).`, fix);
}

export function badReply({ label, urlSetting }: BackendNames, detail = ''): Problem {
  const fix = `Check that ${urlSetting} points at ${label}, and not at a login page or another service.`;
  return new Problem('BAD_REPLY', `${label} sent a reply that could not be read${detail && ` (${detail})`}.`, fix);
}

/** Why a WebSocket did not open. The ws package gives a refusal's status only in its message. */
export function handshakeProblem(names: BackendNames, error: unknown): Problem {
  const status = /^Unexpected server response: (\d+)/.exec((error as Error | undefined)?.message ?? '')?.[1];
  return status ? statusProblem({ ...names, credentials: undefined }, Number(status)) : networkProblem(names, error);
}
