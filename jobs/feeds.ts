import { parentPort } from 'node:worker_threads';
import { decodeBuffer } from 'encoding-sniffer';
import { readOpml } from '../src/sources/news/parsing/opml.ts';
import type { ParseTask } from '../src/sources/news/parsing/parser.ts';
import { readFeed } from '../src/sources/news/parsing/stories.ts';

parentPort?.on('message', ({ kind, bytes, charset }: ParseTask) => {
  const text = decodeBuffer(Buffer.from(bytes), { transportLayerEncodingLabel: charset, defaultEncoding: 'utf-8' });
  parentPort?.postMessage(kind === 'feed' ? readFeed(text) : readOpml(text));
});
