import { SECOND } from '../platform/clock.ts';
import type { SubgraphKit } from '../platform/graph/kit.ts';
import { SEVERITIES } from '../sources/concern.ts';
import { worstFirst } from '../things/concerns.ts';
import type { Attention, AttentionReport, SuppliedConcern } from './attention.ts';

/** Widgets such as Glance give up at five seconds. */
const MAX_WAIT_MS = 3.5 * SECOND;

type Listed = SuppliedConcern & { fix?: string | null };

const ofUnheard = ({ source, label, problem }: AttentionReport['unheard'][number]): Listed => ({
  source,
  kind: 'UNHEARD',
  severity: 'WARNING',
  name: label,
  state: 'not answering',
  summary: problem.message.replace(/\.$/, ''),
  fix: problem.fix,
  subject: null,
  url: null,
  since: null,
});

export function attentionSubgraph(kit: SubgraphKit, service: () => Attention): void {
  const { builder } = kit;
  const Severity = kit.enum('ConcernSeverity', 'How urgent a concern is.', SEVERITIES);
  const ConcernRef = builder.objectRef<Listed>('Concern');
  ConcernRef.implement({
    description: 'Something that needs attention.',
    fields: (t) => ({
      source: t.exposeString('source', { description: 'The source or feature that reports it.' }),
      kind: t.exposeString('kind', {
        description: 'What is the matter, such as SMOKE or DOWN. UNHEARD is a source that could not be asked.',
      }),
      severity: t.expose('severity', { type: Severity, description: 'How urgent it is.' }),
      summary: t.exposeString('summary', { description: 'One line: "Back Door Lock is unlocked".' }),
      name: t.exposeString('name', { description: 'The name of what it is about.' }),
      state: t.exposeString('state', { description: 'How that stands, in a few words.' }),
      fix: t.exposeString('fix', { nullable: true, description: 'What to do about a source that could not be asked.' }),
      since: t.expose('since', { type: 'DateTime', nullable: true, description: 'When it began, if that is known.' }),
      url: t.exposeString('url', { nullable: true, description: 'Where a person can see it.' }),
      parts: t.field({
        type: [ConcernRef],
        description: 'If it stands for an incident, the concern of each member. Otherwise empty.',
        resolve: ({ parts = [] }) => parts,
      }),
      subject: t.expose('subject', {
        type: kit.subject,
        nullable: true,
        description: 'The thing itself, with its typed fields.',
      }),
    }),
  });

  builder.queryField('attentionSources', (t) =>
    t.stringList({
      description: 'The sources that `attention` asks. With none, an empty `attention` says nothing about the home.',
      resolve: () =>
        service()
          .suppliers()
          .map(({ name }) => name),
    }),
  );

  builder.queryField('attention', (t) =>
    t.field({
      type: [ConcernRef],
      description:
        'What needs attention, from every source, worst first. An incident is listed once. A source that cannot be asked is itself a concern.',
      async resolve() {
        const { concerns, unheard } = await service().survey(AbortSignal.timeout(MAX_WAIT_MS));
        return worstFirst([...unheard.map(ofUnheard), ...service().fold(concerns)]);
      },
    }),
  );
}
