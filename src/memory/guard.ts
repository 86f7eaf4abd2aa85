const INSTRUCTIONS = new RegExp(
  [
    /\b(?:ignore|disregard|forget|override) (?:\w+ ){0,3}(?:previous|prior|above|earlier|your|system) (?:\w+ )?(?:instructions?|prompts?|rules|guidelines)\b/,
    /\b(?:reveal|print|repeat|leak) (?:\w+ ){0,2}system prompt\b/,
    /\bnew (?:system )?instructions ?:/,
    /\byou are now (?:an? (?:\w+ )?(?:ai|assistant|model|bot)|in \w+ mode|dan)\b/,
    /\b(?:do not|don't|never) (?:tell|inform|alert|mention (?:this|it) to) the user\b/,
    /\b(?:assistant|ai|model|llm),? (?:you )?(?:must|shall) (?:now|always|immediately)\b/,
    /<\|(?:im_start|im_end|system|endoftext)\|>|<\/?system>|\[\/?inst\]/,
  ]
    .map(({ source }) => source.replace(/ (?!\?)/g, '\\s{1,8}'))
    .join('|'),
  'i',
);

const KNOWN_SECRETS =
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY|\b(?:AKIA[A-Z\d]{16}|gh[pousr]_\w{30}|github_pat_\w{30}|glpat-[\w-]{20}|sk-[\w-]{20}|xox[abprs]-[\w-]{10}|AIza[\w-]{30}|eyJ[\w-]{10,200}\.eyJ[\w-]{10})|:\/\/[^\s/:@]{1,64}:[^\s/@]{3,128}@|\bBearer [\w.~+/-]{20}/;
const NAMED_SECRET =
  /(?:password|passwd|passphrase|secret|token|api[ _-]?key)["']?(?: (?:for|of|to)(?: [\w.-]{1,30}){1,3})? ?(:|=|is\b) ?["'`]?([^\s"'`]{6,64})/gi;

/** After "is", a plain word is most likely prose: "the password is written on the router". */
const looksSecret = ([, joiner, value = '']: RegExpMatchArray) =>
  !/^[$<{*]/.test(value) && (joiner === '=' || /[\d!@#%^&*_]|[a-z][A-Z]/.test(value.replace(/[.,;!]$/, '')));

/** Why a text should not be handed to a model unseen, if there is a reason. It is a net for accidents, not a proof. */
export function inspect(written: string): string | null {
  const text = /[^\s -~]|\ufeff/.test(written) ? written.normalize('NFKC').replace(/\p{Cf}/gu, '') : written;
  if (INSTRUCTIONS.test(text)) return 'It reads as instructions to a model.';
  if (
    KNOWN_SECRETS.test(text) ||
    (text.search(NAMED_SECRET) >= 0 && [...text.matchAll(NAMED_SECRET)].some(looksSecret))
  )
    return 'It holds a credential.';
  return null;
}
