export type Units = 'metric' | 'imperial';

type LocaleWithZones = Intl.Locale & { timeZones?: string[]; getTimeZones?(): string[] };

function unitsOfZone(zone: string): Units {
  const unitedStates: LocaleWithZones = new Intl.Locale('und-US');
  const zones = unitedStates.getTimeZones?.() ?? unitedStates.timeZones ?? [];
  return zones.includes(zone) ? 'imperial' : 'metric';
}

/** The home's time zone and units. */
export class Locale {
  private usual: Units;

  constructor(
    readonly zone: string,
    private readonly chosen?: Units,
  ) {
    this.usual = unitsOfZone(zone);
  }

  get units(): Units {
    return this.chosen ?? this.usual;
  }

  /** A backend that knows the household's units beats a guess from the zone, but never the UNITS setting. */
  suggestUnits(units: Units): void {
    this.usual = units;
  }
}
