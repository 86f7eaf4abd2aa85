import { OPERATOR } from '../../src/platform/caller.ts';
import { registry } from '../../src/registry.ts';
import { search } from '../../src/search/index.ts';
import { sourceSet } from '../../src/sources/source-set.ts';
import { startLab } from '../support/lab.ts';

export const USUAL = ['kiwix', 'forecast', 'news', 'web', 'uptime', 'ha'];

/** A source of the test's own, which answers with its name. */
export const sampleSource = (name, examples, connection = {}) => ({
  name,
  label: name,
  about: name,
  heading: name,
  setup: `Set up ${name}.`,
  private: true,
  examples,
  connection: connection && {
    ask: async () => ({ value: name }),
    tell: () => ({ text: `From ${name}.`, speech: `From ${name}.`, results: [] }),
    probe: async () => ({}),
    ...connection,
  },
});

/** A lab that has learnt its home's names, with any further sources added. */
export async function startPlanningLab({ added = [], only = USUAL, ...options } = {}) {
  let searcher;
  let sources;
  const tap = {
    name: 'tap',
    start({ use }) {
      for (const source of added) use(sourceSet).add(source);
      ({ searcher, sources } = use(search));
    },
  };
  const lab = await startLab({ only, modules: [...registry, tap], ...options });
  await Promise.all(['ha', 'uptime'].map((source) => lab.ask('status', { source })));
  const plan = async (query) =>
    (
      await lab.data(
        'query ($query: String!) { plan(query: $query) { condition steps { question sources reason } } }',
        { query },
      )
    ).plan;
  const context = { caller: OPERATOR, face: 'test' };
  return Object.assign(lab, {
    plan,
    searcher,
    sources,
    context,
    /** The steps' sources, as "ha, forecast+kiwix". */
    route: async (query) => (await plan(query)).steps.map(({ sources }) => sources.join('+')).join(', '),
    judge: (condition, terms) => searcher.settle(condition, context, terms?.sources),
  });
}

/** Each row's first cell with what the work makes of it, to compare with the table whole. */
export const outcomes = (table, work) => Promise.all(table.map(async ([input]) => [input, await work(input)]));
