import type { Run } from '../gateway/graph.ts';
import { SettleDemoDocument } from '../generated/operations.ts';

const NOTES = [
  'The boiler was serviced in October by Warm & Sons. Its pressure should stay near 1.5 bar.',
  'We decided on a backup schedule: the NAS every night, and the off-site copy on Sundays.',
  'When Jellyfin answers 502, its transcode folder is full. Empty it, and restart the container.',
  'When Nextcloud is down because its database ran out of memory, restart the db container.',
];

/** Gives a new demo a few notes and a watch, so that those pages have something to show. */
export const seedDemo = (run: Run) =>
  run(SettleDemoDocument, { memories: NOTES.map((text) => ({ text })), condition: 'the garage door is open' });
