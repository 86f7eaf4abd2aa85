/** A set-up line names one or more ways: "Set A_URL and A_KEY, or B_URL." This is the first that has any setting given. */
export function setupBegun(setup: string, isSet: (name: string) => boolean): { given: string[]; missing: string[] } {
  const ways = setup.split(', or ').map((way) => [...new Set(way.match(/\b[A-Z][A-Z\d]*(?:_[A-Z\d]+)+\b/g))]);
  const needed = ways.find((way) => way.some(isSet)) ?? [];
  return { given: needed.filter(isSet), missing: needed.filter((name) => !isSet(name)) };
}
