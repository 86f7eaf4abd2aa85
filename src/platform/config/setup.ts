/**
 * A set-up line gives alternatives: "Set A_URL and A_KEY, or B_URL." This finds the first with any of its settings
 * given.
 */
export function setupBegun(setup: string, isSet: (name: string) => boolean): { given: string[]; missing: string[] } {
  const ways = setup.split(', or ').map((way) => [...new Set(way.match(/\b[A-Z][A-Z\d]*(?:_[A-Z\d]+)+\b/g))]);
  const needed = ways.find((way) => way.some(isSet)) ?? [];
  return { given: needed.filter(isSet), missing: needed.filter((name) => !isSet(name)) };
}
