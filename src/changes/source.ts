import { withAbsence } from '../history/absence.ts';
import type { Located } from '../history/past.ts';
import { Past } from '../history/past.ts';
import { unknownTime } from '../history/telling.ts';
import { CANNOT_TELL } from '../history/wording.ts';
import type { Day } from '../language/past/periods.ts';
import type { PastReading } from '../language/past/read.ts';
import { readChanges } from '../language/past/read.ts';
import { clausesOf } from '../language/reading.ts';
import { Names } from '../language/tagging/names.ts';
import type { Clock } from '../platform/clock.ts';
import { HOUR, SECOND } from '../platform/clock.ts';
import type { Locale } from '../platform/locale.ts';
import { Problem } from '../platform/problem.ts';
import { listOf, speakable } from '../platform/text/phrasing.ts';
import type { Connection, Found, Question, Source, Telling } from '../sources/contract.ts';
import type { SourceSet } from '../sources/source-set.ts';
import { thingsOf } from '../things/connection.ts';
import type { Inventory } from '../things/inventory.ts';
import { isExact } from '../things/selection/fit.ts';
import { notUnderstood } from '../things/wording/telling.ts';
import { backfilled } from './backfill.ts';
import type { Coverage } from './coverage.ts';
import { digest, lastHours } from './digest.ts';
import { examples } from './examples.ts';
import type { History } from './history.ts';
import type { Narrowing } from './listing.ts';
import { asksForList, kindsAsked, narrowingIn, reportOf } from './listing.ts';
import type { PeriodReader } from './period-reader.ts';
import { JournalSeries } from './series.ts';
import { momentsFor } from './tally.ts';
import { journalledThings } from './things.ts';

/** Time reserved for wording the answer. */
const WRAP_UP_MS = SECOND;
/** How long a list waits for a backend's own record. */
const RECALL_MS = 3 * SECOND;
const USUAL_HOURS = 24;
const NO_NAMES = new Names();

const tooMuch = (label: string) =>
  new Problem(
    'TIMEOUT',
    `There were too many changes to read in time, so this only covers those ${label}.`,
    'Ask about a shorter time.',
  );

const declined = (text: string, unread: string[] = []): Found<Telling> => ({
  value: { text, speech: speakable(text), results: [], unread },
});

export interface Explainer {
  takes: NonNullable<Connection['explains']>;
  answer(question: Question): Promise<Telling | undefined>;
}

interface Parts {
  explainer(): Explainer | undefined;
  clock: Clock;
  sources: SourceSet;
  history: History;
  coverage: Coverage;
  periodReader: PeriodReader;
  locale: Locale;
  day: Pick<Day, 'morningHour' | 'workHour'>;
}

/** A source whose things can be asked about. */
interface ThingsOfSource {
  name: string;
  past: Past;
  inventory: Inventory;
}

/** Prefers a fully understood reading, then one that names its things, then the source whose things fit best. */
const doubtIn = ({ located: { reading, lack, scopes }, inventory }: ThingsOfSource & { located: Located }) =>
  1000 * reading.unread.length +
  (lack ? (lack.unfit.length > 0 ? 400 : 500) : 0) +
  (scopes.every(({ clause }) => isExact(clause, inventory)) ? 0 : scopes.every(({ named }) => named) ? 0.5 : 50.5) +
  Math.max(0, ...scopes.map(({ rank }) => rank));

/** The journal as a source that answers questions. It also fills gaps in every other source's history. */
export function changesSource({
  clock,
  sources,
  history,
  coverage,
  periodReader,
  locale,
  day,
  explainer,
}: Parts): Source {
  const journalOf = ({ name, connection }: Source) => {
    const series = new JournalSeries(history, coverage, clock, name, connection?.observer?.meanings);
    return { day, series: series.of.bind(series) };
  };
  sources.onAdd((source) => {
    const { past } = thingsOf(source.connection);
    if (past) past.journal = journalOf(source);
  });

  async function pastThingsOf(source: Source, question: Question): Promise<ThingsOfSource[]> {
    const { name, connection } = source;
    const own = thingsOf(connection).past;
    // Only lasting things are matched by name. A headline's words would match any question.
    if (!own && !connection?.observer?.follow) return [];
    const journalled = () => journalledThings(history, source);
    const past = own ?? new Past({ locale, known: journalled, current: journalled }, journalOf(source));
    let inventory = await past.source.known();
    if (!inventory?.index.things.length) inventory = await past.source.current(question).catch(journalled);
    return [{ name, past, inventory }];
  }

  async function list(
    reading: PastReading,
    narrowing: Narrowing,
    { now, signal, deadline }: Question,
  ): Promise<Found<Telling>> {
    const { topic, vagueTime, cues, form } = reading;
    const topicSource = topic && sources.list().find(({ changes }) => changes?.onlyKind === topic)?.name;
    const when = momentsFor(now, locale.zone);
    const all = form === 'when' || cues.has('ever') ? { from: 0, to: now + 1, label: 'on record' } : undefined;
    // In "changes to the forecast for tomorrow", "tomorrow" names what changed, not when.
    const named = reading.period && (reading.period.from <= now || !topic) ? reading.period : undefined;
    const period = named ?? all ?? { from: now - USUAL_HOURS * HOUR, to: now + 1, label: lastHours(USUAL_HOURS) };
    if (period.from > now) return declined(`${CANNOT_TELL} That time has not come yet.`);
    const report = await reportOf(periodReader, { ...narrowing, source: topicSource ?? narrowing.source }, period, {
      isLate: () => signal.aborted || clock.now() > deadline - WRAP_UP_MS,
      since: (at) => `since ${when(at)}`,
      recall(name, gaps) {
        const source = sources.get(name);
        const patience = AbortSignal.any([signal, AbortSignal.timeout(RECALL_MS)]);
        return source && backfilled(history, source, gaps, patience);
      },
    });
    const { about = '' } = narrowing;
    const telling = digest({ ...report, label: `${about && `for ${about} `}${report.label}` }, sources.list(), when);
    const note = vagueTime ? `${unknownTime(vagueTime.written)} ${period.label.replace(/^(?:in|on) /, '')}.` : '';
    const value = {
      ...telling,
      text: [telling.text, note].filter(Boolean).join('\n\n'),
      speech: `${telling.speech} ${note}`.trim(),
      understood: ['what changed', about && `for ${about}`, topic && `in the ${topicSource}`, period.label]
        .filter(Boolean)
        .join(' '),
    };
    return { value, shortfall: report.period.from > period.from ? tooMuch(report.label) : undefined };
  }

  function lacking(located: Located | undefined): string {
    const { subject, unfit = [] } = located?.lack ?? {};
    if (unfit.length > 0)
      return `${CANNOT_TELL} The record of ${listOf(
        unfit.map(({ name }) => name),
        3,
      )} does not tell that.`;
    const absent = sources.list().filter(({ changes, connection }) => !connection && changes?.missedWhenOff);
    const off =
      absent.length > 0
        ? ` ${listOf(absent.map(({ label }) => label))} ${absent.length > 1 ? 'are' : 'is'} not configured.`
        : '';
    return `${CANNOT_TELL} Nothing ${subject && subject.written !== 'people' ? `that I keep a history of is called "${subject.written}"` : 'of that sort is being observed'}.${off}`;
  }

  const connection: Connection<Telling> = {
    async ask(question) {
      const { text, now } = question;
      const explained = await explainer()?.answer(question);
      if (explained) return { value: explained };
      const sourcesOfThings = (
        await Promise.all(sources.list().map((source) => pastThingsOf(source, question)))
      ).flat();
      // Two sources may be needed: one knows who was home, and another what went down meanwhile.
      const timed = async (given: PastReading) => {
        let reading = given;
        for (const { past, inventory } of sourcesOfThings)
          reading = await withAbsence(reading, { history: past.history, zone: locale.zone }, inventory, question);
        return reading;
      };
      const general = readChanges(text, NO_NAMES, { ...day, zone: locale.zone, now });
      const isOfAll = clausesOf(general.claim).every(({ subjects }) => subjects.length === 0);
      if (isOfAll && general.unread.length === 0 && asksForList(general))
        return list(await timed(general), { kinds: kindsAsked(general) }, question);
      let unread = general.unread;
      for (const { name, past, inventory } of sourcesOfThings) {
        const reading = readChanges(text, inventory.index.names, { ...day, zone: locale.zone, now });
        if (reading.unread.length < unread.length) unread = reading.unread;
        const narrowing = reading.unread.length === 0 && asksForList(reading) && narrowingIn(reading, inventory);
        if (!narrowing) continue;
        const story =
          narrowing.named &&
          !narrowing.things?.some(({ id }) => history.follows(name, id)) &&
          past.storyOf(reading, inventory);
        if (story) return { value: await past.answer(story, inventory, question) };
        return list(await timed(reading), { ...narrowing, source: name }, question);
      }
      const [best] = sourcesOfThings
        .flatMap((thingConnection) => {
          const located = thingConnection.past.locate(text, thingConnection.inventory, now);
          return located ? { ...thingConnection, located } : [];
        })
        .sort((one, other) => doubtIn(one) - doubtIn(other));
      if (best && (!general.cues.has('changes') || best.located.reading.unread.length === 0))
        unread = best.located.reading.unread;
      const answerable = best?.past.answerable(best.located);
      if (best && answerable)
        return {
          value: await best.past.answer(
            { ...answerable, reading: await timed(answerable.reading) },
            best.inventory,
            question,
          ),
        };
      if (unread.length > 0) return declined(notUnderstood(unread), unread);
      const [subject] = clausesOf(general.claim).flatMap(({ subjects }) => subjects);
      if (general.cues.has('changes') && subject)
        return declined(lacking({ reading: general, scopes: [], lack: { subject, unfit: [] } }));
      return declined(
        best && !best.located.lack
          ? `${CANNOT_TELL} Ask what changed, or name a thing and a time.`
          : lacking(best?.located),
      );
    },
    explains: async (text, now) => explainer()?.takes(text, now),
    tell: (telling) => telling,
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
