import { type Clock, SECOND } from '../platform/clock.ts';
import type { Locale } from '../platform/locale.ts';
import { Problem } from '../platform/problem.ts';
import type { SpanOptions } from '../platform/time/spans.ts';
import type { Connection, Source } from '../sources/contract.ts';
import type { SourceSet } from '../sources/source-set.ts';
import { tellFindings } from './answers.ts';
import { examples } from './examples.ts';
import { type Findings, investigate } from './findings.ts';
import type { History } from './history.ts';
import { readInquiry } from './inquiry.ts';
import { findThings, labelled, type Named } from './names.ts';
import type { Surveyor } from './surveyor.ts';
import { momentsFor } from './tally.ts';

/** Time kept back for wording the answer. */
const WRAP_UP_MS = SECOND;

const tooMuch = (label: string) =>
  new Problem(
    'TIMEOUT',
    `There were too many changes to read in time, so this only covers those ${label}.`,
    'Ask about a shorter time.',
  );

interface Parts {
  clock: Clock;
  sources: SourceSet;
  history: History;
  surveyor: Surveyor;
  locale: Locale;
  day: Pick<SpanOptions, 'morningHour' | 'workHour'>;
}

/** The journal, as a source that answers questions. */
export function changesSource({ clock, sources, history, surveyor, locale, day }: Parts): Source {
  const connection: Connection<Findings> = {
    async ask({ text, now, signal, deadline }) {
      const inquiry = readInquiry(text, { ...day, zone: locale.zone, now });
      const all: Named[] = [];
      // Only standing things have names to ask by. A headline's words would match any question.
      for (const { name, connection } of sources.list())
        if (connection?.observer?.follow)
          all.push(...(await labelled(history.things(name), connection.vocabulary?.() ?? [])));
      const everything = all.map(({ thing }) => thing);
      const isLate = () => signal.aborted || clock.now() > deadline - WRAP_UP_MS;
      const when = momentsFor(now, locale.zone);
      const value = await investigate(inquiry, findThings(inquiry.rest, all), {
        surveyor,
        everything,
        now,
        isLate,
        when,
      });
      return { value, shortfall: value.period.from > inquiry.period.from ? tooMuch(value.label) : undefined };
    },
    tell: (findings, now) => tellFindings(findings, sources.list(), momentsFor(now, locale.zone)),
    probe: async () => ({}),
  };
  return {
    name: 'changes',
    label: 'Change journal',
    about: 'what changed or happened, and when',
    heading: 'DETECTED CHANGES SINCE LAST SNAPSHOT',
    setup: 'It is always on, and records what the other sources see.',
    private: true,
    recordsPast: true,
    examples,
    connection,
  };
}
