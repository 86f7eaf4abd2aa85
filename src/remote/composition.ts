import { readdirSync, readFileSync } from 'node:fs';
import { composeServices } from '@theguild/federation-composition';
import { type DocumentNode, Kind, parse } from 'graphql';
import { packagePath } from '../platform/package.ts';
import { Problem } from '../platform/problem.ts';
import { cut } from '../platform/text/phrasing.ts';
import { composable } from './contract.ts';

const ownSubgraphs = (): Array<[string, DocumentNode]> =>
  readdirSync(packagePath('schema/subgraphs')).map((file) => [
    file.replace('.graphql', ''),
    parse(readFileSync(packagePath('schema/subgraphs', file), 'utf8')),
  ]);

const addsFields = ({ definitions }: DocumentNode) =>
  definitions.some(({ kind }) => kind === Kind.OBJECT_TYPE_DEFINITION || kind === Kind.OBJECT_TYPE_EXTENSION);

/** The supergraph of our subgraphs and these remote ones, by name. A refusal blames the newcomer. */
export function composeWith(remotes: Map<string, string>, newcomer: string): string {
  const refusal = (why: string) =>
    new Problem(
      'MISCONFIGURED',
      `The remote subgraph ${newcomer} does not compose: ${cut(why, 400, '…')}`,
      'It is left out until its schema is corrected.',
    );
  try {
    const added = [...remotes]
      .map(([name, sdl]) => [name, composable(sdl)] as const)
      .filter(([, typeDefs]) => addsFields(typeDefs));
    const result = composeServices(
      [...ownSubgraphs(), ...added].map(([name, typeDefs]) => ({ name, typeDefs, url: `/subgraphs/${name}` })),
    );
    if (result.errors) throw result.errors[0];
    return result.supergraphSdl;
  } catch (error) {
    throw refusal((error as Error).message);
  }
}
