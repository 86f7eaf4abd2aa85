import { type DestinationStream, destination, type Logger, pino } from 'pino';

export type Log = Logger;

let standardError: DestinationStream | undefined;

/** Written in batches and flushed on exit. If nothing reads the log, lines are dropped and requests carry on. */
function buffered(): DestinationStream {
  standardError ??= destination({
    dest: 2,
    sync: false,
    minLength: 8192,
    maxLength: 4 * 1024 * 1024,
    periodicFlush: 100,
  });
  return standardError;
}

let stamp = { at: 0, text: '' };

/** Under load many lines share a millisecond, and formatting it is the dearest part of one. */
function timestamp(): string {
  const at = Date.now();
  if (at !== stamp.at) stamp = { at, text: `,"time":"${new Date(at).toISOString()}"` };
  return stamp.text;
}

/** JSON lines on standard error, which leaves standard output to commands. */
export function createLog(level: string, stream: DestinationStream = buffered()): Log {
  const formatters = { level: (label: string) => ({ level: label }) };
  return pino({ level, base: null, timestamp, formatters }, stream);
}
