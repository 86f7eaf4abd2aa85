import { blanksOf, heldIn } from './aggregates.ts';
import { noRecordReply } from './figure-replies.ts';
import { gapsInWords, type Inquiry, namesOf, type Reply, type Track } from './inquiry.ts';

const MOST_TURNS = 6;
const MOST_THINGS = 12;

/** A person's state may be the name of a place. */
const placed = ({ thing }: Track, state?: string) =>
  state && thing.kinds.includes('person') && !/^(?:home|away|un\w+)$/.test(state) ? `at ${state}` : state;

/** Describes what a thing did, or its state at a time, when the question names no state. */
export function replyWithStory({ tracks, period, moments }: Inquiry): Reply {
  const understood = `how ${namesOf(tracks)} stood ${period.label}`;
  const stories = tracks.map((track) => {
    const held = [...heldIn(track.series, period)].map(([point, { from }]) => ({
      state: placed(track, point.state),
      at: from,
    }));
    const turns = held.filter(({ state }, index) => state !== undefined && state !== held[index - 1]?.state);
    const events = track.series.points.filter(({ at, isEvent }) => isEvent && at >= period.from && at < period.to);
    const all = [...turns, ...events].sort((one, other) => one.at - other.at);
    const unknown = gapsInWords(
      [[track, blanksOf({ ...track.series, from: period.from, to: period.to })]],
      period,
      moments,
    );
    const stays = all
      .slice(-MOST_TURNS)
      .map(({ state, at }) => `${state} ${at <= period.from ? 'at first' : `from ${moments.of(at)}`}`);
    const earlier = all.length > stays.length ? `, after ${all.length - stays.length} earlier changes` : '';
    const said = all.length === 1 ? `${all[0]?.state} ${period.label}` : `${stays.join(', then ')}${earlier}`;
    return {
      isKnown: all.length > 0,
      sentences: [...(all.length > 0 ? [`${track.thing.name} was ${said}.`] : []), ...unknown],
    };
  });
  const sentences = stories.slice(0, MOST_THINGS).flatMap((story) => story.sentences);
  return stories.some(({ isKnown }) => isKnown) ? { sentences, understood } : noRecordReply(sentences, understood);
}
