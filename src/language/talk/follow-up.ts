import type { Names } from '../tagging/names.ts';
import { phrases } from '../words/table.ts';
import { OWN_TOPICS } from '../words/talk.ts';
import { fromBare, inPlace } from './bare.ts';
import { besidesThose } from './besides.ts';
import { fromFragment } from './fragments.ts';
import { ofWhatWasAsked } from './gists.ts';
import type { Completion, Last } from './last.ts';
import { kindsIn, outlineOf, withoutLead } from './outline.ts';
import { chosenBy, fromPick } from './picks.ts';
import { fromPronoun } from './pronouns.ts';
import { type FollowUp, isState } from './read-follow-up.ts';
import { fromStandIn } from './stand-ins.ts';

const OWN_TOPIC = new RegExp(`^(?:the |my |our )?(?:${phrases(OWN_TOPICS).join('|')})\\b`, 'i');

/** Fills a follow-up's gaps from the last question. Undefined if it turns out to have none. */
export function completed(followUp: FollowUp, last: Last, names: Names): Completion | undefined {
  const after = (question: string) => ({ last, names, outline: outlineOf(withoutLead(question).rest, names) });
  const isOfPerson = 'pronoun' in followUp && last.member;
  if (!last.question && !isOfPerson) return { questions: [] };
  // After "why" or "since when", continue from the asker's own earlier wording.
  const context = after(last.earlier ?? last.question);
  if ('bare' in followUp) return fromBare(followUp.bare, context);
  if ('besides' in followUp) {
    const questions = besidesThose(followUp.besides, context);
    if (questions) return { questions };
    // After a No to "are all the doors locked", it asks what else is not.
    const asksForFaults = last.wasDenied && followUp.besides.opening.endsWith('thing');
    return followUp.besides.state ? undefined : fromBare(asksForFaults ? 'which' : 'else', context);
  }
  if ('others' in followUp) {
    // Asked about all of them, a Yes or No could be due to the one that was meant to be left out.
    const { text, test, namings } = context.outline;
    const [first] = namings;
    const asksOfState = last.about === 'things' && test && first?.isDefinite && test.start >= first.end;
    // A room is not open or on: "the other rooms" means the same kind of thing in them.
    const others = (/rooms$|^(?:floors|areas|places)$/i.test(followUp.others) && kindsIn(first)) || followUp.others;
    return { questions: asksOfState ? [`which ${others} are ${text.slice(test.start)}`] : [] };
  }
  if ('among' in followUp)
    return last.about === 'things' ? inPlace(followUp.among, followUp.place, context) : undefined;
  if ('figure' in followUp) return { questions: ofWhatWasAsked(followUp.figure, context) };
  if ('pick' in followUp) return fromPick(followUp.pick, context);
  if ('one' in followUp) return fromStandIn(followUp.text, followUp.one, context);
  if ('pronoun' in followUp) return fromPronoun(followUp.text, followUp.pronoun, context);
  const { fragment } = followUp;
  const isOfHome = followUp.isLoose || (!followUp.hasLead && (fragment.measure || isState(fragment)));
  if (isOfHome && last.about !== 'things') return undefined;
  if (OWN_TOPIC.test(fragment.text)) return { questions: [fragment.text] };
  if (followUp.isEcho && last.whether) return { questions: fromFragment(fragment, after(last.whether)) };
  const isStillSince = last.earlier && /^how long/.test(last.question) && context.outline.namings[0]?.isDefinite;
  return {
    questions: [
      ...(isStillSince && (fragment.namings.length > 0 || chosenBy(fragment.text, context))
        ? [after(last.question)]
        : []),
      context,
    ].flatMap((each) => fromFragment(fragment, each)),
  };
}
