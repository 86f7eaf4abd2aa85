import { setting } from '../platform/config/setting.ts';
import { countShared, keyStems } from '../platform/text/words.ts';

export const relevanceSettings = {
  WEB_NEWS_TOP_N: setting.integer('The most web results or headlines that an answer keeps.', 10),
  WEB_NEWS_SCORE_THRESHOLD: setting.number('A web result or headline that scores this or less is dropped.', 0, {
    min: -100,
  }),
};

export interface Stems {
  title: ReadonlySet<string>;
  text: ReadonlySet<string>;
}

export const stemsOf = (title: string, text: string): Stems => ({ title: keyStems(title), text: keyStems(text) });

/** How well a page or a story fits a question. It is 0 when they share no keyword. */
export function relevance(asked: ReadonlySet<string>, { title, text }: Stems): number {
  if (asked.size === 0) return 0;
  const inTitle = countShared(asked, title);
  const sameAsTitle = inTitle === asked.size && inTitle === title.size;
  return (sameAsTitle ? 15 : 0) + 6 * inTitle + (20 * countShared(asked, text)) / asked.size;
}
