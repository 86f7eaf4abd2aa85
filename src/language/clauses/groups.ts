import { isKind, KINDS } from '../words/nouns.ts';
import type { Draft, Setting } from './model.ts';

const asksSomething = ({ tests, measure, detail, aggregate, comparative }: Draft) =>
  tests.length > 0 || [measure, detail, aggregate, comparative].some(Boolean);

const impliesState = ({ subject }: Draft) => subject?.head && isKind(subject.head) && KINDS[subject.head].length > 1;

/** Drafts that share one predicate: "the front and back doors are locked". */
export interface Group {
  drafts: Draft[];
  predicate: Draft;
}

/** In "which is warmer, the hall temperature or the study temperature", a figure that is named asks nothing apart. */
export function withRivals(drafts: Draft[], { form }: Setting): Draft[] {
  const [ranking, another] = drafts.filter(({ aggregate, comparative }) => aggregate || comparative);
  if (!ranking?.subject || another || (form !== 'which' && form !== 'whether')) return drafts;
  const isRival = (draft: Draft) => draft !== ranking && draft.subject && draft.tests.length === 0;
  const measure = ranking.measure ?? drafts.find((draft) => isRival(draft) && draft.measure)?.measure;
  return drafts.map((draft) =>
    draft === ranking
      ? { ...draft, measure }
      : isRival(draft) && (draft.measure === measure || measure === 'age')
        ? { ...draft, measure: undefined }
        : draft,
  );
}

export function groupsOf(drafts: Draft[]): Group[] {
  const groups: Group[] = [];
  let waiting: Draft[] = [];
  for (const [at, draft] of drafts.entries()) {
    const next = drafts[at + 1];
    // "There is smoke or the door is open" is two complete clauses.
    const standsAlone =
      next &&
      ((draft.hasVerb && next.hasVerb && at === 0 && draft.quantifier === 'any') || next.isAttributive) &&
      impliesState(draft);
    // "The tank level and the water pressure" asks two things.
    const asksLevel = draft.subject?.hints.includes('level') && next?.subject && next.tests.length === 0;
    if (asksSomething(draft) || standsAlone || asksLevel) {
      groups.push({ drafts: [...waiting, draft], predicate: draft });
      waiting = [];
    } else if (groups.length > 0 && !drafts.slice(at).some(asksSomething) && !impliesState(draft))
      groups.at(-1)?.drafts.push(draft);
    else waiting.push(draft);
  }
  return waiting[0] ? [...groups, { drafts: waiting, predicate: waiting[0] }] : groups;
}
