export const REDACTED = '[redacted]';

const SECRET_NAME =
  '[\\w-]{0,40}(?:password|passwd|secret|api[_-]?key|(?:access|refresh|auth|session|id)[_-]?token)|token';
const IN_JSON = new RegExp(`("(?:${SECRET_NAME})"\\s*:\\s*")(?:[^"\\\\]|\\\\.)*`, 'gi');
const IN_QUERY = new RegExp(`((?:^|[?&])(?:${SECRET_NAME})=)[^&\\s"]*`, 'gim');

function formsOf(secret: string): string[] {
  const inJson = JSON.stringify(secret).slice(1, -1);
  const inQuery = new URLSearchParams({ s: secret }).toString().slice(2);
  return [secret, inJson, inJson.replaceAll('/', '\\/'), encodeURIComponent(secret), inQuery];
}

/** Removes the known secrets in any usual encoding, and the values of fields that are named like secrets. */
export function redact(text: string, secrets: string[], wasCut = false): string {
  const forms = [...new Set(secrets.flatMap(formsOf))].sort((a, b) => b.length - a.length);
  let clean = forms.reduce((rest, form) => rest.replaceAll(form, REDACTED), text);
  // A cut may fall inside a secret.
  for (const form of wasCut ? forms : []) {
    const start = [...form].map((_, at) => form.slice(0, form.length - at)).find((each) => clean.endsWith(each));
    if (start) clean = clean.slice(0, -start.length);
  }
  return clean.replace(IN_JSON, `$1${REDACTED}`).replace(IN_QUERY, `$1${REDACTED}`);
}
