const GAP = /\{(\w+)\}|\(([^()]+)\)/g;
/** How often each of a slot's values appears, so that no word is learnt from one sentence alone. */
const USES_A_VALUE = 2;

const listed = (text: string, separator: string) =>
  text.split(separator).map((item) => item.trim().replace(/\s+/g, ' '));

/**
 * Example questions from templates separated by semicolons. `(a|b)` and `{slot}` take their values in turn, not in every
 * combination, so a long list of words adds few examples. A slot's values are separated by commas, and may be blank.
 */
export function phrasings(text: string, slots: Record<string, string> = {}): string[] {
  const templates = listed(text, ';');
  const wheels = new Map(
    Object.entries(slots).map(([name, list]) => {
      const values = listed(list, ',');
      const users = templates.filter((template) => template.includes(`{${name}}`)).length;
      return [name, { values, turn: 0, copies: Math.ceil((USES_A_VALUE * values.length) / users) }];
    }),
  );
  const fill = (template: string, copy: number) =>
    template.replace(GAP, (_, name: string, choices: string = '') => {
      const wheel = wheels.get(name);
      const values = wheel?.values ?? choices.split('|');
      return values[(wheel ? wheel.turn++ : copy) % values.length] ?? '';
    });
  const expand = (template: string) => {
    const sizes = [...template.matchAll(GAP)].map(
      ([, name = '', choices = '']) => wheels.get(name)?.copies ?? choices.split('|').length,
    );
    return Array.from({ length: Math.max(1, ...sizes) }, (_, copy) => fill(template, copy));
  };
  return [...new Set(templates.flatMap(expand).map((example) => example.replace(/ {2,}/g, ' ').trim()))];
}
