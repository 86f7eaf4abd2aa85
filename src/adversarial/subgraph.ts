import type { SubgraphKit } from '../platform/graph/kit.ts';
import { pageSize } from '../platform/graph/paging.ts';
import { withoutCode } from './checks.ts';
import type { SelfTestRun, SelfTestService } from './service.ts';
import type { SelfTestFinding } from './store.ts';

export function adversarialSubgraph(kit: SubgraphKit, service: () => SelfTestService): void {
  const { builder } = kit;
  const optional = (description: string) => ({ nullable: true as const, description });

  const FindingRef = builder.objectRef<SelfTestFinding>('AdversarialFinding').implement({
    description: 'A made-up question whose answer was wrong, missing or badly formed.',
    fields: (t) => ({
      fingerprint: t.exposeID('fingerprint', { description: 'Its recipe and ingredients, as a sorted JSON array.' }),
      recipe: t.exposeString('recipe', { description: 'The kind of question that it is.' }),
      question: t.exposeString('question', { description: 'The question as last asked.' }),
      summary: t.string({
        description: 'What was wrong, in plain words: the last time or, if that run was clean, the first.',
        resolve: ({ reason, firstReason }) => withoutCode(reason ?? firstReason ?? ''),
      }),
      reason: t.exposeString(
        'reason',
        optional('What was wrong the last time, after its code. Null if that run was clean.'),
      ),
      firstReason: t.exposeString('firstReason', optional('What was wrong the first time.')),
      firstFlaggedAt: t.expose('firstFlaggedAt', { type: 'DateTime', ...optional('When that was.') }),
      excerpt: t.exposeString('excerpt', optional('The first 500 characters of the flagged answer.')),
      sourceUsed: t.exposeString('sourceUsed', optional('The source that last answered it.')),
      latencyMs: t.exposeInt('latencyMs', optional('How long that took.')),
      timesAsked: t.exposeInt('timesAsked', { description: 'How often it was asked.' }),
      firstAskedAt: t.expose('firstAskedAt', { type: 'DateTime', description: 'When it was first asked.' }),
      lastAskedAt: t.expose('lastAskedAt', { type: 'DateTime', description: 'When it was last asked.' }),
      dismissed: t.exposeBoolean('dismissed', { description: 'Whether an operator has set it aside.' }),
    }),
  });

  const RunRef = builder.objectRef<SelfTestRun>('AdversarialRun').implement({
    description: 'One run of the self-test.',
    fields: (t) => ({
      queriesRun: t.exposeInt('queriesRun', {
        description: 'How many questions it asked. Several wordings of one count once.',
      }),
      flagged: t.exposeInt('flagged', { description: 'How many answers it flagged.' }),
    }),
  });

  const TestingRef = builder.objectRef<SelfTestService>('AdversarialTesting').implement({
    description: 'The state of the self-test.',
    fields: (t) => ({
      enabled: t.exposeBoolean('enabled', { description: 'Whether it is turned on.' }),
      combinationsTried: t.int({
        description: 'How many different questions it remembers asking.',
        resolve: ({ store }) => store.count('tried'),
      }),
      openFindings: t.int({
        description: 'How many findings are not dismissed.',
        resolve: ({ store }) => store.count('open'),
      }),
    }),
  });

  builder.queryFields((t) => ({
    adversarialTesting: t.field({
      type: TestingRef,
      description: 'The state of the self-test.',
      resolve: () => service(),
    }),
    adversarialFindings: t.field({
      type: [FindingRef],
      ...optional("The self-test's findings, latest run first. Empty while it is turned off. For operators."),
      extensions: { role: 'operator' },
      args: {
        includeDismissed: t.arg.boolean({ defaultValue: false, description: 'Also list those that were set aside.' }),
        first: t.arg.int({ defaultValue: 50, description: 'How many, up to 1000.' }),
      },
      resolve: (_, { includeDismissed, first }) =>
        service().enabled ? service().store.findings(!!includeDismissed, pageSize(first)) : [],
    }),
  }));

  kit.mutations.mutationFields((t) => {
    const review = (dismissed: boolean, description: string) =>
      t.field({
        type: FindingRef,
        ...optional(`${description} Null if there is no such finding.`),
        args: { fingerprint: t.arg.id({ required: true, description: "The finding's fingerprint." }) },
        resolve: (_, { fingerprint }) => service().store.setDismissed(fingerprint, dismissed),
      });
    return {
      adversarialRun: t.field({
        type: RunRef,
        ...optional('Runs the self-test now, and waits. Null while it is turned off.'),
        resolve: () => (service().enabled ? service().run() : null),
      }),
      adversarialDismiss: review(true, 'Sets a finding aside, until it is flagged again.'),
      adversarialRestore: review(false, 'Undoes a dismissal.'),
    };
  });
}
