import type { Measure } from '../../language/words/measures.ts';
import type { Fact } from '../../things/status.ts';

/** One way to ask. An `opposite` one is answered No when the others are answered Yes. */
export interface Wording {
  text: string;
  opposite?: boolean;
}

/** The words for a fact that holds, and for one that does not. The first of each is the plainest. */
export interface StateWords {
  fact: Fact;
  yes: string[];
  no: string[];
}

export const STATE_WORDS: StateWords[] = [
  { fact: 'locked', yes: ['locked'], no: ['unlocked'] },
  { fact: 'open', yes: ['open'], no: ['closed', 'shut'] },
  { fact: 'up', yes: ['up', 'online'], no: ['down', 'offline'] },
  { fact: 'wet', yes: ['wet'], no: ['dry'] },
  { fact: 'home', yes: ['home', 'at home'], no: ['away'] },
  { fact: 'armed', yes: ['armed'], no: ['disarmed'] },
  { fact: 'on', yes: ['on', 'switched on', 'turned on'], no: ['off', 'switched off', 'turned off'] },
];

/** What a figure is called, and the words for more and less of it. */
export const FIGURE_WORDS: Partial<Record<Measure, [name: string, more: string, less: string]>> = {
  temperature: ['temperature', 'warmer', 'colder'],
  humidity: ['humidity', 'more humid', 'less humid'],
  brightness: ['brightness', 'brighter', 'dimmer'],
  volume: ['volume', 'louder', 'quieter'],
  position: ['position', 'higher', 'lower'],
};

const ways = (same: string[], opposite: string[] = []): Wording[] => [
  ...same.map((text) => ({ text })),
  ...opposite.map((text) => ({ text, opposite: true })),
];

const ifSo = (condition: string) => `if ${condition}, tell me`;

export const isInState = (it: string, yes: string, no: string) =>
  ways(
    [`is ${it} ${yes}`, `um, can you check whether ${it} is ${yes} right now`, ifSo(`${it} is ${yes}`)],
    [`is ${it} still ${no}`, ifSo(`${it} is not ${yes}`)],
  );

export const areBothInState = (one: string, other: string, yes: string, no: string) =>
  ways(
    [`are ${one} and ${other} both ${yes}`, ifSo(`${one} is ${yes} and ${other} is ${yes}`)],
    [`is either ${other} or ${one} ${no}`, ifSo(`${one} is ${no} or ${other} is ${no}`)],
  );

/** `them` is a plural, and its place if it has one: "lights in the Kitchen". */
export const isAnyInState = (them: string, yes: string, no: string) =>
  ways(
    [`are any ${them} ${yes}`, `is at least one of the ${them} ${yes}`, ifSo(`any of the ${them} are ${yes}`)],
    [`are all the ${them} ${no}`, ifSo(`none of the ${them} are ${yes}`)],
  );

export const isAnyOtherInState = (them: string, it: string, yes: string, no: string) =>
  ways(
    [`apart from ${it}, are any ${them} ${yes}`, `are any ${them} other than ${it} ${yes}`],
    [`are all the ${them} ${no} except ${it}`, ifSo(`all the ${them} except ${it} are ${no}`)],
  );

export const howMany = (them: string, state: string) =>
  ways([
    `how many ${them} are ${state}`,
    `how many of the ${them} are ${state} at the moment`,
    `count the ${them} that are ${state}`,
  ]);

export const whichOnes = (them: string, state: string) =>
  ways([`which ${them} are ${state}`, `list the ${them} that are ${state}`, `tell me what ${them} are ${state} now`]);

/** `figure` is what is measured: "the brightness of the Desk Lamp", or a sensor itself. */
export const whatFigure = (figure: string) =>
  ways([`what is ${figure}`, `what's ${figure} right now`, `could you tell me ${figure} please`]);

export const isOver = (figure: string, limit: string) =>
  ways(
    [`is ${figure} above ${limit}`, `is ${figure} more than ${limit}`, ifSo(`${figure} is over ${limit}`)],
    [`is ${figure} below ${limit}`, ifSo(`${figure} is at most ${limit}`)],
  );

export const exceeds = (one: string, other: string, more: string, less: string) =>
  ways(
    [`is ${one} ${more} than ${other}`, `is ${other} ${less} than ${one}`],
    [`is ${one} ${less} than ${other}`, ifSo(`${other} is ${more} than ${one}`)],
  );

export const IS_ALL_WELL = ways(
  ['is everything OK', 'is all well at home', ifSo('everything is fine')],
  ['is anything wrong', 'does anything need attention'],
);
