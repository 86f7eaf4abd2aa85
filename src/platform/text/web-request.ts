import { collapseSpace } from './html.ts';

const COURTESY = '(?:(?:ok|okay|yes|then|just|please|can you|could you),? )*';
const WEB = '(?:(?:on )?(?:the )?(?:web|internet|net|google)|online)';
const OPENING = [
  `(?:search|look up) ${WEB}(?: for| about)?`,
  // "Check the internet connection" and "is web search down" are about the home.
  `(?:look|find|check|ask) ${WEB}(?: for| about|(?=:))`,
  '(?:do an? )?(?:web|internet|google) search(?: for| on|(?=:))',
  'google(?: for|(?=:))',
].join('|');
const BEFORE = new RegExp(`^${COURTESY}(?:${OPENING})[:,]? (?=\\S)(?!(?:for|about)\\W*$)(.+)`, 'i');
const AROUND = new RegExp(
  `^${COURTESY}(?:search(?: for)?|look (?:up|for)) (?!(?:who|what|which|if|whether|any))(.+)(?<! is| are) (?:online|on the (?:web|internet))\\W*$`,
  'i',
);

/** The subject of an explicit request for a web search: "usb hubs" in "search the web for usb hubs". */
export function webRequestIn(text: string): string | undefined {
  const said = collapseSpace(text);
  return (BEFORE.exec(said) ?? AROUND.exec(said))?.[1];
}
