import { registry } from '../../src/registry.ts';
import { sourceSet } from '../../src/sources/source-set.ts';
import { startLab } from './lab.ts';

/** A lab with one source, and that source's `connection`, for the parts of the contract that no field shows as they are. */
export async function startSourceLab(name, options) {
  let sources;
  const reach = ({ use }) => {
    sources = use(sourceSet);
  };
  const lab = await startLab({ only: [name], modules: [...registry, { name: 'reach', start: reach }], ...options });
  return Object.assign(lab, { connection: sources.get(name).connection });
}
