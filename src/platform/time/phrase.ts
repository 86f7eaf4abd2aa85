import type { DateTime } from 'luxon';

/** A stretch of local time. `to` is exclusive. */
export interface Stretch {
  from: DateTime;
  to: DateTime;
  label: string;
  grain: 'hour' | 'part' | 'day' | 'range';
}

/** A question from which time words are taken, one expression at a time. */
export class Phrase {
  /** The word that stood before the last expression taken, if it opens the span: "since" or "until". */
  bound?: 'since' | 'until';

  constructor(
    public rest: string,
    readonly now: DateTime,
    readonly looksBack: boolean,
  ) {}

  /** A long pattern is slow to compile, so it is run only where a short `hint` says that it may match. */
  take(pattern: RegExp, hint?: RegExp): string[] | undefined {
    const match = hint?.test(this.rest) === false ? null : pattern.exec(this.rest);
    if (!match) return undefined;
    this.remove(match.index, match[0].length);
    return Array.from(match, (group) => group?.toLowerCase() ?? '');
  }

  /** Removes an expression, and the preposition that leads up to it. */
  remove(start: number, length: number): void {
    const before = this.rest.slice(0, start);
    const [lead = '', word = ''] =
      /\b(since|until|till|by|on|in|at|for|from|of|during|over|within) (?:the )?$|\bthe $/i.exec(before.slice(-16)) ??
      [];
    if (/since/i.test(word)) this.bound = 'since';
    else if (/until|till|by/i.test(word)) this.bound = 'until';
    this.rest = `${before.slice(0, start - lead.length)} ${this.rest.slice(start + length).replace(/^['’]s\b/, '')}`;
  }
}
