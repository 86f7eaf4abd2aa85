import type { Platform } from '../../platform/module.ts';
import { thingAnswers } from '../../things/connection.ts';
import type { Evaluated } from '../../things/thing-source.ts';
import type { Connection } from '../contract.ts';
import { termsOf } from '../shared/terms.ts';
import type { Moment } from '../trail.ts';
import { containerConcerns } from './concerns.ts';
import type { ContainerList, Engines } from './engines.ts';
import { containerObserver, containerTrail } from './observer.ts';
import { containerAt, containerInventories } from './things.ts';

export function containerAnswers(
  engines: Engines,
  { clock, locale }: Pick<Platform, 'clock' | 'locale'>,
): Connection<Evaluated> {
  const inventoryOf = containerInventories(() => engines.all, locale);
  const surveyAt = (moment: Moment | undefined, signal: AbortSignal) =>
    engines.survey(signal).catch((error): ContainerList => {
      if (moment?.isOwnTurn) return { containers: engines.known() };
      throw error;
    });
  return {
    ...thingAnswers({
      locale,
      known: () => inventoryOf(engines.known()),
      async current({ signal, moment }) {
        const { containers, shortfall } = await surveyAt(moment, signal);
        return { ...(await inventoryOf(containers, shortfall !== undefined, moment)), shortfall };
      },
    }),
    async concerns(signal, moment) {
      const { containers, shortfall } = await surveyAt(moment, signal);
      return { value: containerConcerns(containers.map((each) => containerAt(moment, each))), shortfall };
    },
    async probe(signal) {
      const { containers, shortfall } = await engines.survey(signal);
      if (shortfall) throw shortfall;
      return { engines: engines.all.length, containers: containers.length };
    },
    vocabulary: termsOf(
      () => engines.known(),
      (containers) =>
        containers.map(({ id, name }) => ({ phrase: name, kind: 'container', subject: { type: 'Container', id } })),
    ),
    observer: containerObserver(engines, clock),
    trail: containerTrail(engines, clock),
  };
}
