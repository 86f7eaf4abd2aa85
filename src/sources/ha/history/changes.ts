import { duration } from '../../../platform/text/phrasing.ts';
import type { ChangeDraft, Comparison, Observation } from '../../observation.ts';
import type { Role } from '../entities/roles.ts';

/** What an observation is about, kept in its `topic` fact. */
export type Topic = Role | 'battery' | 'device';

type Wording = Pick<ChangeDraft, 'kind' | 'importance' | 'summary'> & { event?: string };
type WordChange = (after: Observation, before: Observation) => Wording | undefined;

const opening =
  (kind: Wording['kind'], whenOpened: Wording['importance']): WordChange =>
  ({ name, state }) => {
    const event = state === 'open' ? 'opened' : 'closed';
    return { kind, importance: state === 'open' ? whenOpened : 'ROUTINE', summary: `${name} ${event}`, event };
  };

const LOCK_WORDS: Record<string, string> = { jammed: 'jammed', open: 'was unlatched' };

const WORDINGS: Record<Topic, WordChange> = {
  door: opening('DOOR', 'NOTABLE'),
  window: opening('WINDOW', 'NOTABLE'),
  cover: opening('COVER', 'ROUTINE'),
  lock: ({ name, state }) => ({
    kind: 'LOCK',
    importance: state === 'jammed' ? 'CRITICAL' : state === 'locked' ? 'ROUTINE' : 'NOTABLE',
    summary: `${name} ${LOCK_WORDS[state] ?? `was ${state}`}`,
    event: state,
  }),
  leak: ({ name, state }) =>
    state === 'wet'
      ? { kind: 'LEAK', importance: 'CRITICAL', summary: `${name} detected water`, event: 'wet' }
      : { kind: 'LEAK', importance: 'NOTABLE', summary: `${name} is dry again`, event: 'dry' },
  smoke: ({ name, state, facts }) =>
    state === 'detected'
      ? { kind: 'SMOKE', importance: 'CRITICAL', summary: `${name} detected ${facts?.what}`, event: 'detected' }
      : { kind: 'SMOKE', importance: 'NOTABLE', summary: `${name} is clear again`, event: 'cleared' },
  alarm: ({ name, state }) => ({
    kind: 'ALARM',
    importance: state === 'triggered' ? 'CRITICAL' : 'NOTABLE',
    summary: `${name} was ${state.replace(/^armed (.+)/, 'armed ($1)')}`,
    event: state.replaceAll(' ', '_'),
  }),
  motion: ({ name, state }) =>
    state === 'clear'
      ? undefined
      : { kind: 'MOTION', importance: 'ROUTINE', summary: `${name} detected motion`, event: 'motion_detected' },
  battery: ({ name, state, facts }) => {
    if (state !== 'low') return undefined;
    const summary = `${name} is low${facts?.shown === 'low' ? '' : ` (${facts?.shown})`}`;
    return { kind: 'BATTERY_LOW', importance: 'NOTABLE', summary, event: 'battery_low' };
  },
  device: ({ name, state, facts, at }, before) => {
    const importance = facts?.guard ? 'NOTABLE' : 'ROUTINE';
    return state === 'unreachable'
      ? { kind: 'DEVICE_LOST', importance, summary: `${name} stopped responding` }
      : { kind: 'DEVICE_BACK', importance, summary: `${name} is responding again after ${duration(at - before.at)}` };
  },
};

/** The states whose length people ask about, once they end. */
const TIMED_STATES = new Set(['open', 'unlocked', 'wet', 'unreachable']);

export function compareHouse(before: Observation | undefined, after: Observation): Comparison {
  if (!before) return {};
  // A level that wavers around the threshold has run low only once.
  if (before.state === 'low' && after.state === 'nearly low') return { remember: before };
  const topic = after.facts?.topic as Topic;
  const wording = WORDINGS[topic](after, before);
  if (!wording) return {};
  const shown = ({ facts, state }: Observation) => String(facts?.shown ?? state);
  return {
    change: {
      ...wording,
      // A battery level is stored only when it crosses into another band, so the previous one is stale and not shown.
      before: topic === 'battery' ? 'normal' : topic === 'motion' ? 'clear' : shown(before),
      after: shown(after),
      durationMs: TIMED_STATES.has(before.state) ? Math.max(0, after.at - before.at) : undefined,
      event: wording.event && `${after.subject?.id}:${wording.event}`,
    },
  };
}
