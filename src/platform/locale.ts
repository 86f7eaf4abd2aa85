import { IANAZone } from 'luxon';

export type Units = 'metric' | 'imperial';

type LocaleWithZones = Intl.Locale & { timeZones?: string[]; getTimeZones?(): string[] };

function unitsOfZone(zone: string): Units {
  const unitedStates: LocaleWithZones = new Intl.Locale('und-US');
  const zones = unitedStates.getTimeZones?.() ?? unitedStates.timeZones ?? [];
  return zones.includes(zone) ? 'imperial' : 'metric';
}

/** Carries `Locale.shared` from a main server to one that runs sources for it. */
export const LOCALE_HEADER = 'x-hearthgraph-locale';

const isUtc = (zone: string) => /^(?:Etc\/)?(?:UTC|Unknown)$/.test(zone);

interface LocaleSettings {
  LOCAL_TIMEZONE?: string;
  TZ?: string;
  UNITS?: Units;
}

/** The home's time zone and units. Read them at each use, since they can be learnt after the start. */
export class Locale {
  private readonly chosen: { zone?: string; units?: Units };
  private suggested: { zone?: string; units?: Units } = {};
  private followed?: { shared: string; zone: string; units?: Units };
  private readonly systemZone: string;
  private guessed?: { zone: string; units: Units };

  constructor({ LOCAL_TIMEZONE, TZ, UNITS }: LocaleSettings) {
    const zone = TZ ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
    this.systemZone = !zone || isUtc(zone) ? 'UTC' : zone;
    // Containers default TZ to UTC, so that value is not taken as a choice.
    this.chosen = { zone: LOCAL_TIMEZONE ?? (this.systemZone === 'UTC' ? undefined : TZ), units: UNITS };
  }

  get zone(): string {
    return this.followed?.zone ?? this.chosen.zone ?? this.suggested.zone ?? this.systemZone;
  }

  get units(): Units {
    const known = this.followed?.units ?? this.chosen.units ?? this.suggested.units;
    if (known) return known;
    if (this.guessed?.zone !== this.zone) this.guessed = { zone: this.zone, units: unitsOfZone(this.zone) };
    return this.guessed.units;
  }

  /** A backend's zone and units override the system's zone and our guess at the units, but never a setting. */
  suggest({ zone, units }: { zone?: string; units?: Units }): void {
    this.suggested = { zone: zone && IANAZone.isValidZone(zone) && !isUtc(zone) ? zone : undefined, units };
  }

  /** The zone, and the units unless they are only a guess. */
  get shared(): string {
    return `${this.zone} ${this.chosen.units ?? this.suggested.units ?? ''}`.trim();
  }

  /** Adopts the main server's locale, so that what is worded here agrees with the rest of an answer. */
  follow(shared: string): void {
    if (shared === this.followed?.shared) return;
    const [zone = '', units] = shared.split(' ');
    if (!IANAZone.isValidZone(zone)) return;
    this.followed = { shared, zone, units: units === 'metric' || units === 'imperial' ? units : undefined };
  }
}

export interface Coordinates {
  latitude: number;
  longitude: number;
}

/** Asks a backend where the home is. Undefined if its owner has not set that. */
export type Locate = (signal: AbortSignal) => Promise<Coordinates | undefined>;
