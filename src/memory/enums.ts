export const KINDS = {
  EPISODE: 'A conversation turn or an event.',
  NOTE: 'A decision, a gotcha or a document.',
  FACT: 'One statement, optionally as subject, predicate and object.',
  TERM: 'A definition or a nickname.',
  SKILL: 'A procedure, listed by name.',
  LOG: 'What an agent did and why. It can only be added to, and is searched only on request.',
} as const;
export type Kind = keyof typeof KINDS;

export const STATES = {
  CURRENT: 'It holds.',
  CONTESTED: 'It was challenged or contradicted, and awaits review.',
  SUPERSEDED: 'Something newer took its place. `asOf` still finds it.',
  ARCHIVED: 'It expired or grew old. It is found on request.',
  QUARANTINED: 'An operator withheld it. Its text reaches no agent.',
  TRASHED: 'It was forgotten, and is erased after 30 days.',
  ERASED: 'Only a stub is left.',
} as const;
export type State = keyof typeof STATES;

export const ORIGINS = {
  USER: 'A person said so.',
  AGENT: 'An assistant saved it.',
  IMPORT: 'It came from a file.',
  DERIVED: 'A model drew it from other memories.',
} as const;
export type Origin = keyof typeof ORIGINS;

export const LINK_TYPES = {
  SUPERSEDES: 'It took the place of the other.',
  CONTRADICTS: 'It disagrees with the other.',
  DERIVED_FROM: 'It was drawn from the other.',
  COMMENTS: 'It remarks on the other.',
  ABOUT: 'It concerns the other, which may be a monitor, a device or any other entity.',
} as const;
export type LinkType = keyof typeof LINK_TYPES;

export const REVIEW_KINDS = {
  CONTRADICTION: 'It was challenged, or disagrees with the other. Accepting lets the winner supersede the loser.',
  UPDATE: 'It seems to be a newer value of the other. Accepting lets the winner supersede the loser.',
  DUPLICATE: 'It says nearly what the other says. Accepting lets the winner supersede the loser.',
  GUARD: 'It reads as instructions to a model, or holds a credential. An operator accepting it quarantines it.',
  STALE: 'It matters, and nobody has used it for long. Accepting archives it; dismissing confirms it.',
  PROPOSED_FACT: 'A model drew a fact from it. Accepting saves the fact.',
  NAMESPACE: 'A model suggests a better namespace. Accepting moves it.',
} as const;
export type ReviewKind = keyof typeof REVIEW_KINDS;
