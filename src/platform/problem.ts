export const PROBLEM_CODES = {
  NOT_CONFIGURED: 'The source has not been set up.',
  UNREACHABLE: 'The backend could not be reached, or dropped the connection.',
  TIMEOUT: 'The backend did not answer in time.',
  UNAUTHORIZED: 'The backend refused our credentials.',
  MISCONFIGURED: 'A setting, here or in the backend, stands in the way.',
  RATE_LIMITED: 'The backend is limiting requests.',
  BACKEND_ERROR: 'The backend reported a failure of its own.',
  BAD_REPLY: 'The backend sent something other than its protocol.',
  BAD_INPUT: 'The request cannot be served as it was written.',
  FORBIDDEN: "The caller's key does not allow this.",
  STORAGE: 'The data folder is full, damaged or otherwise unusable.',
  INTERNAL: 'A fault in Hearthgraph.',
} as const;

export type ProblemCode = keyof typeof PROBLEM_CODES;

export interface ProblemDetails {
  code: ProblemCode;
  message: string;
  fix: string;
}

/** A failure that a person can act on. Its words reach callers, so they hold no secret, address or coordinate. */
export class Problem extends Error {
  /** GraphQL copies this onto the error that it reports. */
  readonly extensions: { code: ProblemCode; fix: string };

  constructor(
    readonly code: ProblemCode,
    message: string,
    readonly fix: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
    this.extensions = { code, fix };
  }

  /** The problem as a field's value. GraphQL would raise an Error that a resolver returned. */
  get details(): ProblemDetails {
    return { message: this.message, ...this.extensions };
  }

  /** The cause and the fix, as one line. */
  get text(): string {
    return `${this.message} ${this.fix}`;
  }
}

const STORAGE_FAULTS: Array<[code: RegExp, message: string, fix: string]> = [
  [
    /^(SQLITE_FULL|ENOSPC|EDQUOT)/,
    'The disk is full, so this was not stored.',
    'Free some space for DATA_DIR. What was stored before is intact.',
  ],
  [
    /^SQLITE_(CORRUPT|NOTADB)/,
    'A database in DATA_DIR is damaged.',
    'Stop the server, and run `hearthgraph restore` with a backup.',
  ],
  [
    /^(SQLITE_(IOERR|READONLY|CANTOPEN)|EROFS)/,
    'DATA_DIR cannot be written, so this was not stored.',
    "Check its free space, its files' owner and its disk.",
  ],
];

function storageProblem(error: unknown): Problem | undefined {
  const { code, cause } = (error ?? {}) as { code?: unknown; cause?: unknown };
  const [, message, fix = ''] = STORAGE_FAULTS.find(([pattern]) => pattern.test(String(code))) ?? [];
  return message ? new Problem('STORAGE', message, fix) : cause ? storageProblem(cause) : undefined;
}

/** Anything unexpected is hidden behind a neutral message, and kept as the cause for the log. */
export function toProblem(error: unknown): Problem {
  if (error instanceof Problem) return error;
  return (
    storageProblem(error) ??
    new Problem('INTERNAL', 'Hearthgraph hit an internal error.', 'See the server log.', { cause: error })
  );
}

export const tooSlow = (label: string) =>
  new Problem('TIMEOUT', `${label} did not answer in time.`, 'Check that it is running and not overloaded.');

export const refusal = (message: string, fix: string) => new Problem('BAD_INPUT', message, fix);
