import { type DestinationStream, destination, type Logger, pino } from 'pino';

export type Log = Logger;

const BATCH_CHARS = 16_384;
const BATCH_MS = 100;
const MOST_UNREAD_BYTES = 4 * 1024 * 1024;

/**
 * Written in batches and flushed on exit. If nothing reads the log, lines are dropped and requests carry on.
 * Pino's own batching measures its whole buffer again for each line.
 */
function batchedStandardError(): DestinationStream {
  const sink = destination({ dest: 2, sync: false, maxLength: MOST_UNREAD_BYTES });
  let lines = '';
  const pass = () => {
    if (lines) sink.write(lines);
    lines = '';
  };
  process.prependListener('exit', pass);
  return {
    write(line) {
      if (!lines) setTimeout(pass, BATCH_MS).unref();
      lines += line;
      if (lines.length >= BATCH_CHARS) pass();
    },
  };
}

let standardError: DestinationStream | undefined;
let stamp = { at: 0, text: '' };

/** Under load many lines share a millisecond, and formatting the time is the costliest part of a line. */
function timestamp(): string {
  const at = Date.now();
  if (at !== stamp.at) stamp = { at, text: `,"time":"${new Date(at).toISOString()}"` };
  return stamp.text;
}

/** JSON lines on standard error, which leaves standard output to commands. */
export function createLog(level: string, stream?: DestinationStream): Log {
  if (!stream) standardError ??= batchedStandardError();
  const formatters = { level: (label: string) => ({ level: label }) };
  return pino({ level, base: null, timestamp, formatters }, stream ?? standardError);
}
