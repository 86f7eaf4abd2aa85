import { Droplets, Sunrise, Sunset, Wind } from 'lucide';
import { DashboardWeatherDocument, type DashboardWeatherQuery } from '../../../generated/operations.ts';
import { capitalised, clockTime, epoch, MINUTE } from '../format.ts';
import { useQuery } from '../graph/hooks.ts';
import { Icon } from '../ui/icon.tsx';
import { Meta, Panel, Show } from '../ui/panel.tsx';
import { Ago } from '../ui/time.tsx';
import { CHANCE_WORTH_SHOWING, degrees, HourlyChart } from './hourly-chart.tsx';
import { Sky } from './sky.tsx';
import { useWithHealth } from './source-health.ts';

type Forecast = NonNullable<DashboardWeatherQuery['weather']>;

function Current({ current, daily, timeZone, fetchedAt }: Forecast) {
  if (!current) return null;
  const { temperature, feelsLike, windSpeed, humidity, summary } = current;
  const next = (event: 'sunrise' | 'sunset') => {
    const at = daily.map((day) => day[event]).find((at) => at && epoch(at) > epoch(fetchedAt));
    return at && clockTime(at, timeZone);
  };
  const readings = [
    [Wind, 'Wind', windSpeed && `${Math.round(windSpeed.value)} ${windSpeed.unit}`],
    [Droplets, 'Humidity', humidity !== null && `${Math.round(humidity)}%`],
    current.isDay ? ([Sunset, 'Sunset', next('sunset')] as const) : ([Sunrise, 'Sunrise', next('sunrise')] as const),
  ] as const;
  return (
    <>
      <div class="current">
        <p class="temperature">
          {degrees(temperature)}
          <small>{temperature?.unit.replace('°', '')}</small>
        </p>
        <div class="grow">
          <p class="strong">{capitalised(summary ?? '')}</p>
          {feelsLike && <p class="muted">Feels like {degrees(feelsLike)}</p>}
        </div>
        <Sky code={current.code} isDay={current.isDay} />
      </div>
      <ul class="readings">
        {readings.map(
          ([icon, label, value]) =>
            value && (
              <li key={label}>
                <Icon of={icon} label={label} />
                {value}
              </li>
            ),
        )}
      </ul>
    </>
  );
}

function Week({ daily }: Forecast) {
  const values = daily.flatMap(({ low, high }) => (low && high ? [low.value, high.value] : []));
  const [lowest, highest] = [Math.min(...values), Math.max(...values)];
  const share = (span: number) => `${(100 * span) / (highest - lowest || 1)}%`;
  const weekday = (date: string) => new Date(date).toLocaleDateString([], { weekday: 'short', timeZone: 'UTC' });
  return (
    <ol class="week">
      {daily.map(({ date, code, summary, low, high, precipitationChance: chance }, index) => (
        <li key={date}>
          <span>{index === 0 ? 'Today' : weekday(date)}</span>
          <Sky code={code} label={summary} />
          <span class="chance">{chance !== null && chance >= CHANCE_WORTH_SHOWING && `${chance}%`}</span>
          <span class="muted">{degrees(low)}</span>
          <span class="range">
            {low && high && <i style={{ left: share(low.value - lowest), right: share(highest - high.value) }} />}
          </span>
          <span>{degrees(high)}</span>
        </li>
      ))}
    </ol>
  );
}

export function Weather() {
  const query = useWithHealth('forecast', useQuery(DashboardWeatherDocument, {}, { everyMs: 5 * MINUTE }));
  const fetchedAt = query.data?.weather?.fetchedAt;
  return (
    <Panel title="Weather" aside={query.data?.weather?.place}>
      <Show query={{ ...query, at: fetchedAt ? epoch(fetchedAt) : undefined }} rows={9}>
        {({ weather }) =>
          weather && (
            <>
              <Current {...weather} />
              <HourlyChart hours={weather.hourly} timeZone={weather.timeZone} />
              <Week {...weather} />
              <div class="row spread">
                <Meta>Open-Meteo.com, CC BY 4.0</Meta>
                <Meta>{!query.trouble && <Ago at={weather.fetchedAt} />}</Meta>
              </div>
            </>
          )
        }
      </Show>
    </Panel>
  );
}
