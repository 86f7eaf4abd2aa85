const written = (value: number, digits: number) =>
  value.toLocaleString('en-US', {
    maximumSignificantDigits: digits,
    notation: value !== 0 && (Math.abs(value) >= 1e15 || Math.abs(value) < 1e-9) ? 'scientific' : 'standard',
  });

/** A number as it was given. */
export const exact = (value: number) => written(value + 0, 15);

/** A result: in full if it is short, else "about" so many digits. Its whole part is never rounded. */
export function figure(value: number, digits: number): string {
  const whole = Math.abs(value) < 1e15 ? Math.ceil(Math.log10(Math.abs(value) + 1)) : 0;
  // The last digits of a float are noise: 0.1 + 0.2 is 0.3.
  const full = Number.isSafeInteger(value) ? value + 0 : Number(value.toPrecision(14));
  const isShort = Number(full.toPrecision(Math.max(digits + 2, whole + 2))) === full && Math.abs(value) < 1e15;
  return isShort ? exact(full) : `about ${written(value, Math.max(digits, whole))}`;
}
