import type { Platform } from '../../platform/module.ts';
import { thingAnswers } from '../../things/connection.ts';
import type { Evaluated } from '../../things/thing-source.ts';
import type { Connection } from '../contract.ts';
import { termsOf } from '../shared/terms.ts';
import type { Moment } from '../trail.ts';
import { machineConcerns } from './concerns.ts';
import type { Machines } from './machines.ts';
import { ofType } from './model.ts';
import { machineObserver, machineTrail } from './observer.ts';
import { MachinePast } from './past.ts';
import { machineInventories, partAt } from './things.ts';
import { asksForHosts, speaksOfMachines } from './words.ts';

export function machineAnswers(
  machines: Machines,
  { clock, locale }: Pick<Platform, 'clock' | 'locale'>,
): Connection<Evaluated> {
  const inventoryOf = machineInventories(locale);
  const partsAt = (moment: Moment | undefined, signal: AbortSignal) =>
    moment?.isOwnTurn ? machines.known : machines.current(signal);
  const answers = thingAnswers({
    locale,
    known: () => inventoryOf(machines.known),
    current: async ({ signal, moment }) => inventoryOf(await partsAt(moment, signal), moment),
    history: (request, signal) => new MachinePast(machines.client).series(machines.known, request, signal),
  });
  return {
    ...answers,
    async fit(text, now, isCondition) {
      const fit = await answers.fit?.(text, now, isCondition);
      if (fit && asksForHosts(text)) return { ...fit, level: 'whole' };
      return fit && (fit.names.length > 0 || speaksOfMachines(text)) ? fit : undefined;
    },
    suits: (words) =>
      speaksOfMachines(words.join(' ')) || machines.known.some(({ name }) => words.includes(name.toLowerCase())),
    concerns: async (signal, moment) => ({
      value: machineConcerns((await partsAt(moment, signal)).map((part) => partAt(moment, part))),
    }),
    async probe(signal) {
      const parts = await machines.refresh(signal);
      return {
        hosts: ofType(parts, 'Host').length,
        disks: ofType(parts, 'Disk').length,
        'other targets': ofType(parts, 'ScrapeTarget').length,
        'alert rules': ofType(parts, 'AlertRule').length,
      };
    },
    vocabulary: termsOf(
      () => machines.known,
      (parts) =>
        ofType(parts, 'Host').map(({ type, id, name }) => ({ phrase: name, kind: 'host', subject: { type, id } })),
    ),
    observer: machineObserver(machines, clock),
    trail: machineTrail(machines, clock),
  };
}
