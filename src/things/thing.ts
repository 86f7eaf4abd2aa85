import type { Kind } from '../language/words/nouns.ts';
import type { Status } from './status.ts';

/** A device, a service or a product: what stays the same about it while its state changes. */
export interface Thing {
  id: string;
  /** Its entity type in the graph. */
  type: string;
  /** The name in answers, made unique if another thing has the same one. */
  name: string;
  /** Its own name and its aliases. */
  names: string[];
  /** The most specific first. */
  kinds: Kind[];
  /** What several of them are called, where the kind is too vague: "containers". */
  plural?: string;
  /** Other words that match it: its device's name, its class, its tags. */
  labels: string[];
  /** Words that match it only when nothing else matches: any light is a "lamp". */
  looseLabels?: string[];
  /** Generic words for such things, which do not narrow a search: "server" in "the Plex server". */
  kindWords?: string[];
  /** Every name of its room and its floor. */
  places: string[];
  room?: string;
  device?: string;
  /** It is left out unless it is asked for by name. */
  background?: boolean;
  /** A group's members, which are evaluated in its place. Its own state would hide one that differs or is silent. */
  members?: string[];
  /** Things that this one duplicates. It is left out when one of them is selected too. */
  repeats?: string[];
  /** The heading that it is listed under, if it is listed under any. */
  heading?: string;
  /** The host names and IP addresses that are its own, from `hostsIn`: a machine's, or a container's name. */
  addresses?: string[];
  /**
   * The host names and addresses that it runs on or is reached at. It depends on any thing, in any source, that owns
   * one.
   */
  hosts?: string[];
  /** The ports of its host that it publishes, or is checked at. */
  ports?: number[];
  /** The ids of its own source's things that it cannot work without. */
  dependsOn?: string[];
}

export interface Item {
  thing: Thing;
  status: Status;
}

/** Things outside an answer that may undermine it, with the reason. */
export interface Doubt {
  things: Thing[];
  note?: string;
  /** It is mentioned, but does not change the verdict. */
  harmless?: boolean;
}
