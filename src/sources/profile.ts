import type { ChangeDraft } from './observation.ts';

/** What the rest of the product knows of a source, whether or not it is configured. */
export interface SourceProfile {
  /** What callers pass as `source`. */
  name: string;
  /** What people call it: "Home Assistant". */
  label: string;
  /** What it knows, in a few words, for models and menus. */
  about: string;
  /** The words after its name in a section header. */
  heading: string;
  /** How to turn it on: "Set HA_URL and HA_TOKEN." */
  setup: string;
  /** The settings that it still lacks, if it is off although some are set. */
  missing?: string[];
  /** Questions that it answers. The router learns from them. */
  examples: string[];
  /** Its questions concern the home, and never go on to an outside service. */
  private: boolean;
  /** Asking it sends the question out of the home. */
  outside?: boolean;
  /** It keeps the history of the other sources' things. */
  recordsPast?: boolean;
  /** The source to try when this one finds nothing. */
  fallback?: string;
  /** The entity types that the evaluator takes as things. Features add fields to them, such as `changes`. */
  things?: string[];
  /** How its changes are treated. An observer alone is enough to have them recorded. */
  changes?: ChangesProfile;
}

export interface ChangesProfile {
  /** Its place among the groups of a digest, lowest first. Without one it comes last. */
  place?: number;
  /** Its changes describe the home's state, unlike new stories or albums, and so are shown on the Now page. */
  areOfNow?: boolean;
  /** People take its silence for "all is well", so answers say when it is off. */
  missedWhenOff?: boolean;
  /** While it is off, its snapshot job is still listed, as disabled and with this interval. */
  minutesWhenOff?: number;
  /** Its changes are all of this kind, so a question about that kind is about it. */
  onlyKind?: ChangeDraft['kind'];
  /** Its things tend to fail together, so alerts wait a moment to share a notification. */
  comeInBursts?: boolean;
}
