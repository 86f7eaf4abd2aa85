import type { SubgraphKit } from '../../platform/graph/kit.ts';
import { deduplicated } from '../../platform/graph/loaders.ts';
import { pageSize } from '../../platform/graph/paging.ts';
import type { OpenMeteoClient } from './client.ts';
import { type Conditions, type Forecast, type ForecastDay, skyOf } from './model.ts';
import { type Measure, type Quantity, quantity } from './units.ts';

export function forecastSubgraph(kit: SubgraphKit, client: () => OpenMeteoClient): void {
  const { builder } = kit;
  const loadForecast = deduplicated(async (place: string) => client().forecast(place || undefined));

  const QuantityRef = builder.objectRef<Quantity>('Quantity').implement({
    description: "A number with its unit, in the home's unit system.",
    fields: (t) => ({
      value: t.exposeFloat('value', { description: 'The number.' }),
      unit: t.exposeString('unit', { description: 'Its unit: °C, °F, km/h, mph, mm or in.' }),
    }),
  });
  const measured = <Key extends string>(key: Key, measure: Measure, description: string) => ({
    type: QuantityRef,
    nullable: true as const,
    description,
    resolve: (readings: Record<Key, number | null>) => {
      const metric = readings[key];
      return metric === null ? null : quantity(measure, metric, client().locale.units);
    },
  });
  const optional = (description: string) => ({ nullable: true as const, description });
  const summary = {
    ...optional('The sky in words, such as "light rain".'),
    resolve: ({ code }: { code: number | null }) => skyOf(code),
  };

  const ConditionsRef = builder.objectRef<Conditions>('WeatherConditions').implement({
    description: 'The weather at one time. A reading that the model lacks is null.',
    fields: (t) => ({
      at: t.expose('at', { type: 'DateTime', description: 'The time that it is for.' }),
      summary: t.string(summary),
      code: t.exposeInt('code', optional('The WMO weather code.')),
      temperature: t.field(measured('temperature', 'temperature', 'The air temperature.')),
      feelsLike: t.field(measured('feelsLike', 'temperature', 'The temperature as it feels, with wind and humidity.')),
      humidity: t.exposeFloat('humidity', optional('The relative humidity, in percent.')),
      windSpeed: t.field(measured('windSpeed', 'speed', 'The wind speed.')),
      windDirection: t.exposeFloat('windDirection', optional('Where the wind comes from, in degrees from north.')),
      precipitation: t.field(measured('precipitation', 'depth', 'Rain and melted snow in the step before.')),
      precipitationChance: t.exposeFloat(
        'precipitationChance',
        optional('The chance of precipitation in the hour before, in percent.'),
      ),
      isDay: t.exposeBoolean('isDay', optional('Whether the sun is up.')),
    }),
  });

  const DayRef = builder.objectRef<ForecastDay>('ForecastDay').implement({
    description: 'The forecast for one day at one place. A reading that the model lacks is null.',
    fields: (t) => ({
      id: t.exposeID('id', { description: 'The date, and for a place other than home an @ and its name.' }),
      date: t.exposeString('date', { description: 'The date at the place, as YYYY-MM-DD.' }),
      summary: t.string(summary),
      code: t.exposeInt('code', optional("The WMO code of the day's most severe weather.")),
      high: t.field(measured('high', 'temperature', 'The highest temperature.')),
      low: t.field(measured('low', 'temperature', 'The lowest temperature.')),
      precipitation: t.field(measured('precipitation', 'depth', 'Rain and melted snow over the day.')),
      precipitationChance: t.exposeFloat(
        'precipitationChance',
        optional('The highest chance of precipitation, in percent.'),
      ),
      windSpeed: t.field(measured('windSpeed', 'speed', 'The highest wind speed.')),
      windDirection: t.exposeFloat(
        'windDirection',
        optional('Where the wind mostly comes from, in degrees from north.'),
      ),
      uvIndex: t.exposeFloat('uvIndex', optional('The highest UV index.')),
      sunrise: t.expose('sunrise', { type: 'DateTime', ...optional('When the sun rises.') }),
      sunset: t.expose('sunset', { type: 'DateTime', ...optional('When the sun sets.') }),
    }),
  });
  kit.entity(DayRef, async (id, context) => {
    const [date, ...place] = id.split('@');
    return (await loadForecast(place.join('@'), context)).value.days.find((day) => day.date === date);
  });

  const WeatherRef = builder.objectRef<Forecast & { fetchedAt: number }>('Weather').implement({
    description: 'The weather at one place. Data by Open-Meteo.com, under CC BY 4.0.',
    fields: (t) => ({
      place: t.exposeString('place', { description: "The place's name. Empty for a home that has none set." }),
      timeZone: t.exposeString('zone', { description: 'The zone that its days are counted in.' }),
      fetchedAt: t.expose('fetchedAt', { type: 'DateTime', description: 'When the forecast was fetched.' }),
      current: t.expose('current', { type: ConditionsRef, ...optional('The weather now.') }),
      hourly: t.field({
        type: [ConditionsRef],
        description: 'Hour by hour, from the present hour.',
        args: { hours: t.arg.int({ defaultValue: 24, description: 'How many hours.' }) },
        resolve: (forecast, { hours }) => forecast.hours.slice(0, pageSize(hours)),
      }),
      daily: t.field({
        type: [DayRef],
        description: 'Day by day, from today.',
        args: { days: t.arg.int({ defaultValue: 7, description: 'How many days, up to 8.' }) },
        resolve: (forecast, { days }) => forecast.days.slice(0, pageSize(days)),
      }),
    }),
  });

  builder.queryField('weather', (t) =>
    t.field({
      type: WeatherRef,
      ...optional('The weather now and for the week ahead.'),
      args: { place: t.arg.string({ description: 'A town, such as "Portland, Maine". Home if left out.' }) },
      resolve: async (_, { place }, context) => {
        const { value, fetchedAt } = await loadForecast(place?.trim() ?? '', context);
        return { ...value, fetchedAt };
      },
    }),
  );
}
