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

/** The home's time zone and units. Read them at each use, since they can be learnt after the start. */
export class Locale {
  private guessed: Units;
  private suggested?: Units;
  private followed?: { shared: string; units?: Units };

  constructor(
    public zone: string,
    private readonly chosen?: Units,
  ) {
    this.guessed = unitsOfZone(zone);
  }

  get units(): Units {
    return this.followed?.units ?? this.chosen ?? this.suggested ?? this.guessed;
  }

  /** A backend that knows the household's units beats a guess from the zone, but never the UNITS setting. */
  suggestUnits(units: Units): void {
    this.suggested = units;
  }

  /** The zone, and the units unless they are only a guess. */
  get shared(): string {
    return `${this.zone} ${this.chosen ?? this.suggested ?? ''}`.trim();
  }

  /** Takes on the main server's, so that what is worded here agrees with the rest of an answer. */
  follow(shared: string): void {
    if (shared === this.followed?.shared) return;
    const [zone = '', units] = shared.split(' ');
    if (!IANAZone.isValidZone(zone)) return;
    this.zone = zone;
    this.guessed = unitsOfZone(zone);
    this.followed = { shared, units: units === 'metric' || units === 'imperial' ? units : undefined };
  }
}
