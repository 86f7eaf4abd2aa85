import { termsOf } from './terms.ts';

/** The methods that a verb suggests. */
export type Intent = 'read' | 'create' | 'update' | 'delete' | 'act';

const VERBS: Record<Intent, string> = {
  read: 'get list fetch retrieve read show give tell see view check',
  create: 'create make new add append insert put post upload save register generate build import',
  update: 'update change edit modify rename set adjust replace move increase decrease raise lower turn switch reorder',
  delete: 'delete remove clear erase drop discard forget purge empty cancel revoke unfollow unsubscribe unlike',
  act: 'play start resume begin pause stop skip restart reboot follow subscribe send run trigger enable disable mark share',
};

/** Words that stand for one another. */
const ALIKE = `create make new generate build|add append insert put|delete remove clear erase discard forget purge
  |update change edit modify adjust|play start resume begin|pause stop halt|restart reboot|search find lookup
  |subscribe follow watch|unsubscribe unfollow|save store keep|upload import|download export|login authenticate signin
  |favourite favorite like save|image picture photo|movie film|song track music|tv television series|person people
  |user account profile|similar related|recommend suggest recommendation|latest newest recent|review comment
  |genre category|tag label keyword|folder directory|setting configuration preference|statistics stats count
  |top best highest|popular trending|current now|previous back|next skip|company organisation organization`;

/** A word, and the broader words that a description is likelier to use. */
const BROADER = `rename>change update name|poster cover logo thumbnail avatar icon>image|singer band musician composer>artist
  |actor actress director author writer>person cast crew|direct star act>cast crew|louder quieter mute>volume
  |loop>repeat|alert>watch notification|remember note>memory save|when>date|upcoming soon>upcoming|favourite favorite>top`;

const intents = new Map(
  Object.entries(VERBS).flatMap(([intent, verbs]) => termsOf(verbs).map((verb) => [verb, intent as Intent] as const)),
);

const related = new Map<string, string[]>();
for (const group of `${ALIKE}|${BROADER}`.split('|')) {
  const [words = [], others = words] = group.split('>').map(termsOf);
  for (const word of words)
    related.set(word, [...(related.get(word) ?? []), ...others.filter((other) => other !== word)]);
}

export const intentOf = (term: string) => intents.get(term);
export const relatedTo = (term: string) => related.get(term) ?? [];
