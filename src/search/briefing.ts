import { localTime, sentences, speakable } from '../platform/text/phrasing.ts';
import { hasFailed, type Section } from './model.ts';

/** Used instead of a source's name for the answer that several give together. */
export const BRIEFING = 'briefing';

const HEADLINES = 3;
const MOST_LINES = 4;

/** With no source, it is asked of the whole home. */
export interface BriefingPart {
  heading: string;
  question: string;
  source?: string;
  /** The sentences to use from its answer. With none, the part is left out. */
  pick(section: Section): string[];
}

const firstLine = ({ text }: Section) => sentences(text.split('\n')[0] ?? '');
const ifAny = (section: Section) => (section.results.length > 0 ? firstLine(section) : []);
const closed = (words: string) => words.replace(/(?<![.!?])$/, '.');

function overnight({ results, recap }: Section): string[] {
  const { events = results.map(({ snippet }) => closed(snippet)), gaps = [] } = recap ?? {};
  const more = events.length - MOST_LINES;
  return [...events.slice(0, MOST_LINES), ...(more > 0 ? [`And ${more} more.`] : []), ...gaps];
}

const partsAt = (hour: number): BriefingPart[] => [
  { heading: 'At home', question: 'what needs attention', pick: ifAny },
  {
    heading: 'Overnight',
    // To someone who has just got up, the night lasts until now.
    question: hour < 12 ? 'what happened since last night' : 'what happened last night',
    source: 'changes',
    pick: overnight,
  },
  { heading: 'Weather', question: 'what is the weather today', source: 'forecast', pick: firstLine },
  { heading: 'Calendar', question: 'what is on the calendar today', source: 'ha', pick: ifAny },
  {
    heading: 'Headlines',
    question: 'latest headlines',
    source: 'news',
    pick: ({ results }) => results.slice(0, HEADLINES).map(({ title }) => closed(title)),
  },
];

/** One short answer from every part that has something to say. A part that could not be asked says so. */
export async function briefingSection(
  question: string,
  now: number,
  zone: string,
  ask: (part: BriefingPart) => Promise<Section[]>,
): Promise<Section> {
  const parts = await Promise.all(
    partsAt(localTime(now, zone).hour).map(async (part) => {
      const sections = (await ask(part)).filter(({ status }) => status !== 'NOT_CONFIGURED');
      const heard = sections.filter((section) => !hasFailed(section) && section.status !== 'EMPTY');
      const problems = sections.flatMap(({ problem }) => problem ?? []);
      const said = [...heard.flatMap(part.pick), ...problems.map(({ message }) => message)];
      return {
        heading: part.heading,
        said: [...new Set(said)].join(' '),
        problems,
        results: heard.flatMap(({ results }) => results.slice(0, HEADLINES)),
      };
    }),
  );
  const told = parts.filter(({ said }) => said);
  const problem = parts.flatMap(({ problems }) => problems)[0] ?? null;
  const nothing = 'There is nothing to report.';
  return {
    ...{ source: BRIEFING, question, problem, fetchedAt: now, cached: false, fallbackFrom: null },
    status: problem ? 'PARTIAL' : 'OK',
    text: told.map(({ heading, said }) => `**${heading}:** ${said}`).join('\n\n') || nothing,
    speech: speakable(told.map(({ heading, said }) => `${heading}: ${said}`).join(' ')) || nothing,
    results: told.flatMap(({ results }) => results),
  };
}
