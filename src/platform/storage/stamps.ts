/** YYYYMMDD-HHMMSS in UTC, which sorts by age. */
export const stampOf = (at: number) =>
  new Date(at)
    .toISOString()
    .replace(/[-:]|\.\d+Z/g, '')
    .replace('T', '-');

/** The time of the stamp in a name, or NaN. */
export const timeOfStamp = (name: string) =>
  Date.parse(name.replace(/.*(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)(\d\d).*|.*/, '$1-$2-$3T$4:$5:$6Z'));
