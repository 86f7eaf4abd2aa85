import { refusal } from '../problem.ts';

/** Runs work on a path that a person named, so that a refusal by the system names that path. */
export function onDisk<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    throw syscall
      ? refusal(`${path} could not be used (${code}).`, 'Check the path, its permissions and the free space.')
      : error;
  }
}
