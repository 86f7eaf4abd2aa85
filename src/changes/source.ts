import type { SpanOptions } from '../platform/time/spans.ts';
import type { Connection, Source } from '../sources/contract.ts';
import type { SourceSet } from '../sources/source-set.ts';
import { tellFindings } from './answers.ts';
import { examples } from './examples.ts';
import { type Findings, investigate } from './findings.ts';
import type { History } from './history.ts';
import { readInquiry } from './inquiry.ts';
import { findThings } from './names.ts';
import type { Surveyor } from './surveyor.ts';
import { momentsFor } from './tally.ts';

interface Parts {
  sources: SourceSet;
  history: History;
  surveyor: Surveyor;
  day: Pick<SpanOptions, 'zone' | 'morningHour' | 'workHour'>;
}

/** The journal, as a source that answers questions. */
export function changesSource({ sources, history, surveyor, day }: Parts): Source {
  const connection: Connection<Findings> = {
    async ask({ text, now, signal }) {
      const inquiry = readInquiry(text, { ...day, now });
      // Only standing things have names to ask by. A headline's words would match any question.
      const standing = sources.list().filter((source) => source.connection?.observer?.follow);
      const everything = history.things(standing.map(({ name }) => name));
      const terms = standing.flatMap((source) => source.connection?.vocabulary?.() ?? []);
      const naming = findThings(inquiry.rest, everything, terms);
      return { value: await investigate(inquiry, naming, { surveyor, everything, now, signal }) };
    },
    tell: (findings, now) => tellFindings(findings, sources.list(), momentsFor(now, day.zone)),
    probe: async () => ({}),
  };
  return {
    name: 'changes',
    label: 'Change journal',
    about: 'what changed or happened, and when',
    heading: 'DETECTED CHANGES SINCE LAST SNAPSHOT',
    setup: 'It is always on, and records what the other sources see.',
    private: true,
    examples,
    connection,
  };
}
