import { withRoomNamed } from '../../language/room.ts';
import type { Names } from '../../language/tagging/names.ts';
import {
  afterUnclear,
  asksToLookUp,
  carriedOver,
  changesSubject,
  isLonePossessive,
  namesNothing,
} from '../../language/talk/carried.ts';
import { completed } from '../../language/talk/follow-up.ts';
import { eachFilled, filled, gapIn, questionBack } from '../../language/talk/gaps.ts';
import type { Gap } from '../../language/talk/last.ts';
import { pointsBack, roomSpokenOf, withThereNamed, withThingNamed } from '../../language/talk/places.ts';
import { inPlainOrder, withoutRemarks } from '../../language/talk/plain-order.ts';
import { personIn } from '../../language/talk/pronouns.ts';
import { type FollowUp, isHousehold, readFollowUp } from '../../language/talk/read-follow-up.ts';
import { readReply, readRequest } from '../../language/talk/requests.ts';
import { continuedWeather, isWeather } from '../../language/talk/weather/continued.ts';
import type { Caller } from '../../platform/caller.ts';
import { webRequestIn } from '../../platform/text/web-request.ts';
import type { SourceSet } from '../../sources/source-set.ts';
import { BUILTIN } from '../builtin/index.ts';
import type { Answer } from '../model.ts';
import { type Planner, planOf } from '../planning/planner.ts';
import { HELP, isSmallTalk } from '../small-talk.ts';
import type { Surroundings } from './surroundings.ts';
import type { Turn, Turns } from './turns.ts';

const MOST_MESSAGES = 8;
const LONGEST_QUESTION_KEPT = 400;
const MOST_IN_FOCUS = 12;
const UNCLEAR = "I can't tell what that refers to. Please ask it in full.";

export interface Message {
  text: string;
  caller: Caller;
  room?: string;
  conversation?: string;
  /** What the caller said earlier, oldest first. */
  history?: string[];
}

/** Asks a full question. A replay is of an earlier message, and leaves no trace. */
export type Ask = (question: string, how: { staysHome: boolean; isReplay: boolean }) => Promise<Answer>;

interface DialogueParts {
  turns: Turns;
  surroundings: Surroundings;
  planner: Planner;
  sources: SourceSet;
}

const idOf = (history: string[]) => `history ${JSON.stringify(history.slice(-MOST_MESSAGES))}`;

function askingBack(question: string, text: string): Answer {
  const unasked = { problem: null, fetchedAt: null, cached: false, fallbackFrom: null, results: [] };
  return {
    ...{ question, text, speech: text, success: true, cached: false, sourceUsed: HELP, asksBack: true },
    ...{ verdict: null, understood: null, unread: [] },
    sections: [{ ...unasked, source: HELP, question, status: 'OK', text, speech: text }],
    plan: planOf([{ question, sources: [HELP], reason: 'It leaves open what to look up.' }]),
  };
}

/** Answers a message in the context of the one before it. */
export class Dialogue {
  constructor(private readonly parts: DialogueParts) {}

  async reply(message: Message, ask: Ask): Promise<Answer> {
    const { turns } = this.parts;
    const { caller, conversation, history = [], text } = message;
    const last = conversation ? turns.get(caller, `id ${conversation}`) : await this.recalled(message, history, ask);
    const { answer, turn } = await this.take(message, last, ask, false);
    if (turn) turns.set(caller, conversation ? `id ${conversation}` : idOf([...history, text]), turn);
    return answer;
  }

  /** If a chat was edited, or its last turn is no longer remembered, replays it from its last full question. */
  private async recalled(message: Message, history: string[], ask: Ask): Promise<Turn | undefined> {
    const kept = this.parts.turns.get(message.caller, idOf(history));
    if (kept || history.length === 0) return kept;
    const names = await this.parts.surroundings.names();
    // A word or two may be the reply to a clarifying question.
    const leans = (text: string) =>
      isSmallTalk(text) ||
      readReply(text) ||
      readFollowUp(withoutRemarks(text, names), names, true) ||
      inPlainOrder(text) !== text ||
      pointsBack(text) ||
      isWeather(text) ||
      text.split(' ').length <= 2;
    if (isSmallTalk(message.text) || !leans(message.text)) return undefined;
    const recent = history.slice(-MOST_MESSAGES);
    let turn: Turn | undefined;
    for (const text of recent.slice(
      Math.max(
        0,
        recent.findLastIndex((each) => !leans(each)),
      ),
    ))
      turn = (await this.take({ ...message, text }, turn, ask, true)).turn;
    return turn;
  }

  private async take({ text: given, room, caller }: Message, last: Turn | undefined, ask: Ask, isReplay: boolean) {
    const { surroundings } = this.parts;
    const names = await surroundings.names(last?.source);
    const isOfThings = last?.about === 'things';
    const plain = isOfThings ? await this.withoutRemarks(given, names) : given;
    const text = isOfThings ? withThingNamed(withThereNamed(inPlainOrder(plain), last, names), last, names) : given;
    const said = room ? withRoomNamed(text, room) : text;
    const settled = last?.gap && filled(last.gap, said, names);
    if (!settled && isSmallTalk(text)) return { answer: await ask(text, { staysHome: false, isReplay }), turn: last };
    if (!settled && readReply(text))
      return { answer: { ...askingBack(text, 'All right.'), asksBack: false }, turn: last };
    const followUp = settled ? undefined : readFollowUp(said, names, isOfThings);
    const meant = settled || (followUp && (await this.meaningOf(followUp, said, last)));
    const unclear = () => ({ answer: askingBack(text, UNCLEAR), turn: last && afterUnclear(last, said, names) });
    if (meant === null) return unclear();
    if (typeof meant === 'object')
      return { answer: askingBack(text, questionBack(meant)), turn: last && { ...last, gap: meant } };

    const place = room ?? roomSpokenOf(text, last, names);
    // "And now?" has dropped the time on purpose.
    const goesOn = last?.about === 'place' && !(followUp && 'bare' in followUp);
    const full = goesOn ? continuedWeather(meant ?? text, last.question, names) : (meant ?? text);
    const question = place && !meant && full === text ? await surroundings.inRoom(text, place) : full;
    // After a private question, only an explicit request for the web may leave the home.
    const isSpeltOut = meant === undefined && text === given && webRequestIn(text) !== undefined;
    const leans =
      last?.about === 'things' &&
      !(followUp && asksToLookUp(followUp)) &&
      (meant !== undefined || text !== given || namesNothing(said, names));
    if (leans && !webRequestIn(text) && (await this.parts.planner.isLookedUp(question, caller))) return unclear();
    const isFollowUp = Boolean(settled || followUp) || full !== given;
    const staysHome = Boolean(last?.isPrivate) && (isFollowUp || namesNothing(said, names)) && !isSpeltOut;
    const answer = await ask(question, { staysHome, isReplay });
    if (leans && answer.unread.some(isLonePossessive)) return unclear();
    const told = await this.turnAfter(answer, staysHome, caller);
    if (last && meant && changesSubject(followUp, last, told, names)) return unclear();
    // A message that found nothing anywhere has not changed the subject.
    const isFruitless = told.about === 'topic' && answer.sections.every(({ status }) => status === 'EMPTY');
    if (isOfThings && isFruitless && !meant && !isSpeltOut && namesNothing(said, names)) return { answer, turn: last };
    const turn = carriedOver(told, last, { followUp, isFollowUp }, await surroundings.names(told.source));
    const choices = answer.sections.length === 1 && !last?.gap && answer.sections[0]?.focus?.choices;
    const gap = choices && gapIn(question, choices, await surroundings.names(turn.source));
    return gap ? { answer: askingBack(question, questionBack(gap)), turn: { ...turn, gap } } : { answer, turn };
  }

  /** Words are dropped only if what is left is a follow-up, or a question that the home can answer. */
  private async withoutRemarks(text: string, names: Names): Promise<string> {
    const rest = withoutRemarks(text, names);
    const isAsked =
      rest !== text && (readFollowUp(rest, names, true) || (await this.parts.surroundings.canAnswer(rest)));
    return isAsked ? rest : text;
  }

  /** The full question, or the gap to ask about. Null if it is unclear, and undefined if it needs no completing. */
  private async meaningOf(followUp: FollowUp, said: string, last?: Turn): Promise<string | Gap | null | undefined> {
    const { surroundings } = this.parts;
    const completion = last && completed(followUp, last, await surroundings.names(last.source));
    if (completion && 'gap' in completion) return this.narrowed(completion.gap, last);
    const questions = completion?.questions ?? [];
    for (const question of questions) if (await surroundings.canAnswer(question)) return question;
    if ('pick' in followUp) return completion ? null : undefined;
    if ('one' in followUp || 'among' in followUp) return questions[0] ?? (completion ? null : undefined);
    if ('besides' in followUp) return questions[0] ?? (completion || !followUp.besides.state ? null : undefined);
    if ('figure' in followUp) return undefined;
    if ('others' in followUp) return questions[0] ?? null;
    if ('bare' in followUp) return questions[0] ?? (followUp.bare === 'playing' ? undefined : null);
    if ('pronoun' in followUp) {
      if (questions.includes(followUp.text)) return followUp.isShortened ? followUp.text : undefined;
      return (
        questions[0] ??
        (completion ||
        (followUp.isShortened && !(await surroundings.canAnswer(said))) ||
        /^(?:s?he|him|her|his)\b/i.test(followUp.pronoun[0])
          ? null
          : undefined)
      );
    }
    // "Is the door locked", and then "what about Jellyfin": the thing is there, and the question does not suit it.
    const { text, namings } = followUp.fragment;
    const isNamed = namings.length === 1 && namings[0]?.written === text;
    const isElsewhere = isNamed && last && (await surroundings.isOnlyKnownOutside(last.source, text));
    if (isElsewhere) return `what is the status of ${text}`;
    // "Water?" asks the same of the water, though this home has no meter for it.
    if (followUp.isLoose)
      return isHousehold(followUp.fragment) && !(await surroundings.canAnswer(said)) ? questions[0] : undefined;
    return (
      questions[0] ??
      (followUp.hasLead && (last || /^and\b/i.test(said)) && !(await surroundings.canAnswer(said)) ? null : undefined)
    );
  }

  /** "How long has it been leaking" needs no question back if only one of the choices can leak. */
  private async narrowed(gap: Gap, last?: Turn): Promise<string | Gap> {
    const { surroundings } = this.parts;
    // That only one of them reports a battery does not make it the one that was meant.
    if (gap.after.startsWith("'s")) return gap;
    const questions = eachFilled(gap, await surroundings.names(last?.source));
    const fits = await Promise.all(questions.map((question) => surroundings.canAnswer(question)));
    const [only, another] = questions.filter((_, at) => fits[at]);
    return only && !another ? only : gap;
  }

  private async turnAfter(answer: Answer, staysHome: boolean, caller: Caller): Promise<Turn> {
    const { planner, sources } = this.parts;
    const section =
      answer.sections.findLast(({ status }) => status === 'OK' || status === 'PARTIAL') ?? answer.sections.at(-1);
    const question = (answer.plan.steps.length > 1 && section?.question) || answer.question;
    const source = sources.get(section?.source ?? '');
    const { focus, results = [], speech = '' } = section ?? {};
    const isOfThings =
      source?.private &&
      (source.connection?.fit || source.recordsPast || answer.plan.steps.some((step) => step.wholeHome));
    const isOfPlace =
      section?.source === BUILTIN ? /\btime\b/i.test(question) : !source?.private && source?.connection?.judge;
    const titles = [...new Set(results.map(({ title }) => title))].slice(0, MOST_IN_FOCUS);
    return {
      // Permission to search the web applies to that question alone.
      question: question.length > LONGEST_QUESTION_KEPT ? '' : (webRequestIn(question) ?? question),
      source: source?.name ?? '',
      about: isOfThings ? 'things' : isOfPlace ? 'place' : 'topic',
      // Things that were listed instead of an answer are not what a follow-up refers to.
      focus: answer.unread.length > 0 ? [] : (focus?.things ?? titles.map((name) => ({ name }))),
      runnersUp: focus?.runnersUp ?? [],
      group: [],
      places: [],
      measure: focus?.measure,
      others: focus?.others ?? [],
      wasDenied: focus?.wasDenied ?? false,
      topic: section?.status === 'EMPTY' || source?.outside ? undefined : titles[0],
      person: personIn(question, speech),
      isPrivate:
        staysHome ||
        readRequest(answer.question) !== undefined ||
        answer.sections.some((each) => sources.get(each.source)?.private) ||
        (await planner.isPrivate(answer.question, caller)),
    };
  }
}
