import { sentences } from '../../platform/text/phrasing.ts';
import { secretIn } from '../../platform/text/secrets.ts';
import type { Section } from '../model.ts';

const KEPT = 'It was not sent to the web';

/** Tells whoever got no answer that the question was kept home, and how to send it if it may be sent. */
export function withKeptHomeNotice(section: Section): Section {
  if (section.status !== 'EMPTY' && !section.unread?.length) return section;
  const secret = secretIn(section.question);
  const said = secret
    ? `${KEPT}, as it holds ${secret}.`
    : `${KEPT}, as it may be private: to send it, say "search the web for …".`;
  const speech = `${sentences(section.speech)[0]} ${said.replace(' …"', '" and the question')}`;
  return { ...section, text: `${section.text}\n\n${said}`, speech };
}
