import { createHash } from 'node:crypto';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { deserialize, serialize } from 'node:v8';
import { paced } from '../../platform/pacing.ts';
import { packagePath } from '../../platform/package.ts';

type Trainer<Training> = (examples: string[][]) => Generator<void, Training>;

/** The file is named after the examples, so other examples find none. */
export function trainingPath(examples: string[][]): string {
  const digest = createHash('sha256').update(JSON.stringify(examples)).digest('hex');
  return packagePath('dist', `router-${digest.slice(0, 16)}.bin`);
}

/** The build does this for the built-in sources, which spares each start half a second. */
export async function saveTraining(examples: string[][], trainer: Trainer<unknown>): Promise<void> {
  await mkdir(packagePath('dist'), { recursive: true });
  await writeFile(trainingPath(examples), serialize(await paced(trainer(examples))));
}

/** What the build learnt from these examples, or else the same learnt afresh. */
export function trainingFor<Training>(examples: string[][], trainer: Trainer<Training>): Promise<Training> {
  const train = () => paced(trainer(examples));
  // When run from source, the code may be newer than the build.
  if (import.meta.url.endsWith('.ts')) return train();
  return readFile(trainingPath(examples)).then<Training>(deserialize).catch(train);
}
