import { buildSchema, findBreakingChanges } from 'graphql';

/** Throws if an operation that was valid against the old schema could fail against the new one. */
export function refuseBreakingChanges(oldSdl: string, newSdl: string): void {
  const changes = findBreakingChanges(buildSchema(oldSdl), buildSchema(newSdl));
  if (changes.length === 0) return;
  const list = changes.map(({ description }) => `  - ${description}`).join('\n');
  throw new Error(`This would break clients of schema/api.graphql:\n${list}\nKeep what is there, and deprecate it.`);
}
