import type { Claim, Form } from '../../language/reading.ts';
import { isDenied, topicOf } from '../../language/talk/weather/clauses.ts';
import { capitalised, listOf, plural } from '../../platform/text/phrasing.ts';
import { allOf, anyOf, not } from '../../things/verdicts.ts';
import { notUnderstood } from '../../things/wording/telling.ts';
import type { Telling, Verdict } from '../contract.ts';
import { PAST_DAYS } from './client.ts';
import { addsUp, figureOver, gaugeOf, goesByLows, inWords } from './gauges.ts';
import type { Outlook } from './outlook.ts';
import type { Part } from './part.ts';
import { fallsInWords, pastDays } from './past-wording.ts';
import { type Period, total } from './periods.ts';
import { leadersOf, rankedFigure } from './ranking.ts';
import { claimInWords, holdsIn, rangeIn, startsEarlier, type Thresholds, verdictOn } from './verdicts.ts';
import { NOT_COVERED, PeriodWording } from './wording.ts';

const REPLIES = { YES: 'Yes.', NO: 'No.', UNKNOWN: 'Maybe.' };
const REACH = 'The forecast reaches only a week ahead';
const NO_PAST = `Past weather reaches back ${PAST_DAYS} days at most, and not to all of that time.`;
const ESTIMATE = "Past weather is Open-Meteo's estimate for the area, and no measurement.";
const MOST_DAYS_LISTED = 8;
const TOPIC_NAMES: Record<string, string> = {
  wet: 'rain or snow',
  dry: 'rain or snow',
  feel: 'felt temperature',
  coat: 'felt temperature',
  uv: 'UV index',
  frost: 'low',
};

function excuse({ gap, label }: Part): string {
  if (gap === 'rehearsal') return 'Places are not looked up in a self-test.';
  if (gap === 'unread') return `I cannot tell which day "${label}" is. Name a weekday, or a date such as 12 March.`;
  if (gap === 'past') return NO_PAST;
  return gap
    ? `${REACH}, so there is none for ${label.replace(/^in (\d+ [a-z]+)$/, '$1 from now').replace(/^(?:on|in) /, '')}.`
    : `The forecast has no data ${label}.`;
}

/** Puts one outlook into words, and gives its verdict. */
export class OutlookWording {
  private readonly wording: PeriodWording;
  private readonly where: string;

  constructor(
    private readonly outlook: Outlook,
    private readonly thresholds: Thresholds,
    mentionedChance: number,
  ) {
    this.wording = new PeriodWording(outlook.zone, thresholds, mentionedChance);
    this.where = outlook.place && ` in ${outlook.place}`;
  }

  /** Undefined unless every word was read and a forecast can decide every clause. */
  verdict(): Verdict | undefined {
    const { reading, parts } = this.outlook;
    const verdicts = parts.map((part) => verdictOn(part, this.thresholds));
    if (reading.unread.length > 0 || verdicts.includes(undefined)) return undefined;
    return ('any' in reading.claim ? anyOf : allOf)(verdicts as Verdict[]);
  }

  /** `isEvidence` leaves out the Yes or No, for a condition whose verdict is told elsewhere. */
  tell(isEvidence = false): Telling {
    const { reading, parts } = this.outlook;
    const isAsked = reading.form === 'whether' && !reading.factsOnly && !isEvidence;
    const verdict = isAsked && parts.every(({ periods }) => periods.length > 0) ? this.verdict() : undefined;
    const facts = [...new Set(parts.map((part, at) => this.sentenceOn(part, at === 0 ? this.where : '')))].join(' ');
    const offer = facts && `What I can say is the weather outdoors. ${facts}`;
    const opening =
      reading.unread.length > 0 ? [notUnderstood(reading.unread), offer] : [verdict && REPLIES[verdict], facts];
    const lead = opening.filter(Boolean).join(' ');
    const periods = parts.flatMap(({ periods, against = [], further = [] }) => [
      ...periods.slice(-MOST_DAYS_LISTED),
      ...against,
      ...further,
    ]);
    const results = [...new Map(periods.map((period) => [period.label, period])).values()].map((period) => ({
      title: capitalised(period.label.replace(/^on /, '')),
      snippet: this.wording.summary(period),
      url: null,
      subject: period.dayId ? { type: 'ForecastDay', id: period.dayId } : null,
    }));
    const details = results
      .filter(({ snippet }, at) => at > 0 || !lead.includes(snippet))
      .map(({ title, snippet }) => `${title}: ${snippet}.`);
    const limits = parts.flatMap(({ gap, periods, isPast }) =>
      gap === 'beyond' && periods.length > 0 ? (isPast ? NO_PAST : `${REACH}.`) : [],
    );
    const notes = new Set([...limits, ...(periods.some(({ isPast }) => isPast) ? [ESTIMATE] : [])]);
    const unread = [...reading.unread, ...parts.flatMap(({ gap, label }) => (gap === 'unread' ? label : []))];
    return {
      text: [lead, ...details, ...notes].join('\n'),
      // A colon keeps the Yes or No with its reason for clients that speak only one sentence.
      speech: lead.replace(/^(Yes|No|Maybe)\. /, '$1: ').replace(/(?<=\d) in(?=\.)/g, ' inches'),
      results,
      empty: parts.length === 0 || undefined,
      understood: unread.length > 0 ? undefined : this.understood(reading.claim, reading.form),
      unread,
    };
  }

  private understood(claim: Claim, form: Form): string | undefined {
    const each = this.outlook.parts.map(({ clause, label, againstLabel, gap }) => {
      const topic = topicOf(clause);
      if (NOT_COVERED[topic] || (gap && gap !== 'beyond')) return undefined;
      const claimed = form === 'value' && !clause.than ? undefined : claimInWords(clause, this.thresholds);
      const extreme = clause.aggregate ? (clause.aggregate === 'max' ? 'highest ' : 'lowest ') : '';
      const what = claimed ?? `the ${extreme}${TOPIC_NAMES[topic] ?? topic}`;
      const lasting = claimed && clause.quantifier !== 'unsaid' ? ' throughout,' : '';
      const other = againstLabel ? ` ${clause.than?.direction === 'same' ? 'as' : 'than'} ${againstLabel}` : '';
      return `${claimed && form !== 'whether' && !other ? 'the days with ' : ''}${what}${lasting} ${label}${other}`;
    });
    return each.includes(undefined) ? undefined : each.join('any' in claim ? ' or ' : ' and ') + this.where;
  }

  private sentenceOn(part: Part, where: string): string {
    const { clause, periods, label, several } = part;
    const [topic, [first]] = [topicOf(clause), periods];
    const { form } = this.outlook.reading;
    const excused = NOT_COVERED[topic] ?? (!first && excuse(part));
    if (excused || !first) return excused || '';
    const inFull = (day: Period) => this.wording.sentence(topic, day, day.label + where);
    if (part.earlier && startsEarlier(part, this.thresholds))
      return `${inFull(part.earlier)} ${this.sentenceOn({ ...part, earlier: undefined }, '')}`;
    if (part.isPast && periods.length > 1 && !clause.than && !clause.aggregate) {
      const isFall = /^(?:rain|snow|wet)$/.test(topic) && !isDenied(clause);
      if (isFall && form !== 'when' && !(rangeIn(clause) && form !== 'whether'))
        return fallsInWords(part, label + where, this.thresholds);
      const days =
        (form !== 'value' || topic === 'dry') && pastDays(part, form, label + where, this.thresholds, inFull);
      return days || this.wording.overview(topic, periods, label + where, where);
    }
    const picksDays =
      form === 'count' || ((form === 'which' || form === 'when') && (isDenied(clause) || rangeIn(clause)));
    const particular = clause.than
      ? this.comparison(part, where)
      : clause.aggregate
        ? this.extreme(part, where)
        : periods.length > 1 && (picksDays || rangeIn(clause) || /^(?:storm|fog|cloud)$/.test(topic))
          ? this.days(part, where)
          : undefined;
    if (particular) return particular;
    if (several && periods.length <= 3)
      return periods
        .map((each) => this.wording.sentence(topic, each, each.label + (each === first ? where : '')))
        .join(' ');
    if (periods.length === 1) return this.wording.sentence(topic, first, first.label + where);
    return [this.wording.overview(topic, periods, label + where, where), this.rainfall(part)].filter(Boolean).join(' ');
  }

  private rainfall({ clause, periods }: Part): string | undefined {
    const gauge = gaugeOf(clause);
    const isAsked = this.outlook.reading.form === 'value' || rangeIn(clause);
    const sum = isAsked && gauge?.measure === 'depth' && total(periods.map((period) => gauge.ends(period)[1]));
    return sum && gauge ? `That is about ${inWords(gauge, sum, this.thresholds.units)} in all.` : undefined;
  }

  private comparison(part: Part, where: string): string | undefined {
    const { clause, periods, against = [], label, againstLabel, gap } = part;
    const gauge = gaugeOf(clause);
    const [own, other] = [periods, against].map((some) => gauge && figureOver(gauge, some, clause));
    const plain = () => this.sentenceOn({ ...part, clause: { ...clause, than: undefined } }, where);
    if (gap === 'past') return `${NO_PAST} ${plain()}`;
    if (!gauge || own == null || other == null) return undefined;
    const end = goesByLows(clause) ? 'low' : 'high';
    const name = topicOf(clause) === 'temperature' ? `the ${end}` : gauge.name;
    const figure = (value: number, some: Period[]) =>
      `${inWords(gauge, value, this.thresholds.units)}${some.length > 1 && !addsUp(gauge, some) ? ' on average' : ''}`;
    return `${capitalised(name)} ${label}${where} ${part.isPast ? 'was' : 'is'} ${figure(own, periods)}, against ${figure(other, against)} ${againstLabel}.`;
  }

  private extreme(part: Part, where: string): string | undefined {
    const { clause, label, isPast, against: [named, another] = [] } = part;
    const [gauge, ranking] = [gaugeOf(clause), leadersOf(part)];
    if (!gauge || !ranking) return undefined;
    const days = ranking.leaders.map((period) => period.label);
    const [verb, end] = [isPast ? 'was' : 'is', clause.aggregate === 'max' ? 'highest' : 'lowest'];
    const figure = (value: number) => inWords(gauge, value, this.thresholds.units);
    const lead = `${capitalised(gauge.name)}${clause.among ? ` ${label}` : ''}${where} ${verb} ${end} ${listOf(days)}, at ${figure(ranking.best)}`;
    const own = named && !another && !days.includes(named.label) ? rankedFigure(named, clause) : null;
    return own === null ? `${lead}.` : `${lead}, against ${figure(own)} ${named?.label}.`;
  }

  /** The days on which the clause holds, or may. */
  private days(part: Part, where: string): string | undefined {
    const { clause, periods, label } = part;
    const { form } = this.outlook.reading;
    const asked =
      form === 'whether' ? { ...clause, tests: clause.tests.map((test) => ({ ...test, negated: false })) } : clause;
    const [what, gauge] = [claimInWords(asked, this.thresholds), rangeIn(clause) && gaugeOf(clause)];
    const verdicts = periods.map((period) => holdsIn(period, asked, this.thresholds));
    if (!what || verdicts.includes(undefined) || (form === 'whether' && gauge?.measure === 'depth')) return undefined;
    const [sure, unsure] = ['YES', 'UNKNOWN'].map((wanted) =>
      periods
        .filter((_, at) => (isDenied(asked) ? not(verdicts[at] as Verdict) : verdicts[at]) === wanted)
        .map(({ label }) => label),
    ) as [string[], string[]];
    const doubt = unsure.length > 0 ? `; it is uncertain ${listOf(unsure, 8)}` : '';
    if (sure.length === 0) return `No day ${label}${where} is forecast to have ${what}${doubt}.`;
    const days = `${plural(sure.length, 'day')} ${label}: ${listOf(sure, 8).replace(/\bon /g, '')}`;
    return `The forecast${where} has ${what} on ${days}${doubt}.`;
  }
}
