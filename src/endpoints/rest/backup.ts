import type { ReadStream } from 'node:fs';
import { open } from 'node:fs/promises';
import * as z from 'zod';
import { CreateBackupDocument, ListDataFilesDocument } from '../../generated/operations.ts';
import { stampOf } from '../../platform/storage/stamps.ts';
import { defineRoute } from './route.ts';

/**
 * Maps Mnemolis's six files to where their data is now, since monitors that were set up for it look for those names.
 */
const SUCCESSOR_FILES: Record<string, string | null> = {
  'cache.json': 'search.db',
  'routing_cache.json': null,
  'query_log.db': 'search.db',
  'snapshots.db': 'changes.db',
  'adversarial_testing.db': 'adversarial.db',
  'temporal_patterns.db': 'patterns.db',
};

const fileSchema = z.object({
  exists: z.boolean(),
  size_bytes: z.int().optional(),
  modified: z.string().optional(),
  stored_in: z.string().optional(),
});

export const backupRoutes = [
  defineRoute({
    method: 'GET',
    path: '/backup',
    summary: 'Downloads a consistent backup. For operators.',
    sends: 'application/gzip',
    reply: z.any() as z.ZodType<ReadStream>,
    async handle({ run, reply }) {
      const { path = '', modifiedAt = '' } = (await run(CreateBackupDocument, {})).backupCreate ?? {};
      // The size is read after opening, because a backup made in the same second can replace the file.
      const file = await open(path);
      reply.headers({
        'content-type': 'application/gzip',
        'content-length': (await file.stat()).size,
        'content-disposition': `attachment; filename="mnemolis-backup-${stampOf(Date.parse(modifiedAt))}.tar.gz"`,
      });
      return file.createReadStream();
    },
  }),

  defineRoute({
    method: 'GET',
    path: '/backup/info',
    summary: 'Lists the files that a backup holds. For operators.',
    reply: z.object({ files: z.record(z.string(), fileSchema) }),
    async handle({ run }) {
      const { dataFiles } = await run(ListDataFilesDocument, {});
      const own = new Map(
        dataFiles?.map(({ name, sizeBytes, modifiedAt }) => [
          name,
          { exists: true, size_bytes: sizeBytes, modified: modifiedAt.replace(/\.\d+Z$/, 'Z') },
        ]),
      );
      const inherited = Object.entries(SUCCESSOR_FILES).map(([name, heir]) => [
        name,
        heir ? { ...own.get(heir), stored_in: heir } : { exists: false },
      ]);
      return { files: Object.fromEntries([...inherited, ...own]) };
    },
  }),
];
