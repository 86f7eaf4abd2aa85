import { mayBeCheckIn } from '../../language/check-in/read.ts';
import { secretIn } from '../../platform/text/secrets.ts';
import { webRequestIn } from '../../platform/text/web-request.ts';
import type { Router } from '../planning/router.ts';
import { isTelling } from '../planning/tokens.ts';
import { concernsHousehold } from './signs.ts';
import { termsOf } from './terms.ts';

/** The generality of "search the web for …": the asker has decided. */
export const REQUESTED = Number.POSITIVE_INFINITY;
/** The generality of a question with no evidence either way. */
const UNKNOWN = 0;
/** A longer text is something pasted, which may hold anything. */
const MOST_WORDS = 40;
/** An email address or a phone number. */
const CONTACT = /\w@[\w-]{1,63}\.[a-z]{2}|\d{3}\)?[ .-]?\d{3}[ .-]?\d{4}/i;
const STREET_ADDRESS =
  /\b\d{1,5}[a-z]? (?:\p{L}{1,20} ){1,2}(?:[Ss]t(?:reet)?|[Rr](?:oa)?d|[Aa]ve(?:nue)?|[Ll]ane|[Cc]rescent|[Tt]errace|[Bb]lvd)\b|\b\d{1,5} \p{Lu}\p{Ll}{1,20} (?:Drive|Close|Court|Way|Place)\b/u;
/** "Nothing's on fire at home, is it" tells that the asker is away, whatever its other words. */
const OF_OWN_HOME =
  /^(?=.*\b(?:(?:any|no|every|some)thing(?! (?:\w+ )?(?:to|i can|you can)\b)|all (?:good|well|ok\w*)|i hope)\b).*\b(?:(?:at|back) home|(?:at|in|with) the (?:house|place)|at (?:ours|mine)|indoors)\b/i;

/** The log-odds that anyone might ask this, and that it tells nothing of the household. */
export function generalityOf(text: string, router: Router): number {
  if (webRequestIn(text)) return REQUESTED;
  const isMember = (word: string) => router.isPerson(word);
  const terms = termsOf(text, isMember);
  if (terms.length > MOST_WORDS || !terms.some(({ word }) => word === '0' || isTelling(word))) return UNKNOWN;
  const odds = router.wording.generality(terms);
  const mustStay =
    secretIn(text) ||
    [CONTACT, STREET_ADDRESS, OF_OWN_HOME].some((sign) => sign.test(text)) ||
    mayBeCheckIn(text) ||
    concernsHousehold(terms, isMember);
  return mustStay ? Math.min(odds, UNKNOWN) : odds;
}
