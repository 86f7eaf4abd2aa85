import type { Platform } from '../../platform/module.ts';
import type { Observer } from '../observation.ts';
import { dateAfter, dateInWords, dateOf } from '../shared/collection-model.ts';
import type { Grocy, PantryItem } from './client.ts';
import { dateVerb } from './telling.ts';

/** Sooner than the five days of "what expires soon", or every pint of milk would be news on the day that it is bought. */
const WARNING_DAYS = 2;

function stateOf({ amount, dueOn, dueAsKind }: PantryItem, today: string): string {
  if (amount <= 0) return 'out';
  if (!dueOn || dueAsKind || dueOn > dateAfter(today, WARNING_DAYS)) return 'stocked';
  // The state includes the date, so that the next pack to come due is reported too.
  return `${dueOn < today ? 'past' : 'due'} ${dueOn}`;
}

export const observePantry = (grocy: Grocy, { clock, locale }: Platform): Observer => ({
  heading: 'Pantry',
  everyMinutes: 15,
  async snapshot(signal) {
    const pantry = await grocy.pantry(signal);
    const at = clock.now();
    const today = dateOf(at, locale.zone);
    return pantry.map((item) => ({
      key: item.id,
      subject: { type: 'PantryItem', id: item.id },
      name: item.title,
      state: stateOf(item, today),
      at,
      facts: { expires: item.expires },
    }));
  },
  compare(before, { name, state, facts }) {
    const [now, date = ''] = state.split(' ');
    const values = { before: before?.state ?? null, after: state };
    if (now === 'out' && before)
      return { change: { kind: 'OTHER', importance: 'ROUTINE', summary: `${name} ran out`, ...values } };
    if (!date) return {};
    const summary = `${name} ${dateVerb(!!facts?.expires, now === 'past')} on ${dateInWords(date, 'd MMMM')}`;
    return { change: { kind: 'EXPIRING', importance: facts?.expires ? 'NOTABLE' : 'ROUTINE', summary, ...values } };
  },
});
