import { ActiveIncidents } from '../../src/incidents/active-incidents.ts';
import { Dependencies } from '../../src/incidents/dependencies.ts';
import { keyOf } from '../../src/incidents/model.ts';

const keyFor = ({ source, id }) => keyOf({ type: source, id });
const named = (sensor) => ({ key: keyFor(sensor), name: sensor.name });

function finished(steps) {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
  }
}

/**
 * The product's own logic, shown each failure and recovery in turn, and nothing of the truth behind them.
 * With `afterMs`, it gives the incidents as they stood that long after the outage began.
 */
export const product =
  (afterMs = Number.POSITIVE_INFINITY) =>
  ({ sensors, said }) => {
    const things = new Map();
    for (const { source, id, name, addresses, hosts, dependsOn } of sensors)
      things.set(source, [...(things.get(source) ?? []), { type: source, id, name, addresses, hosts, dependsOn }]);
    const graph = finished(Dependencies.of(things));
    const told = said.map(([from, to]) => ({ from: named(from), to: named(to), basis: 'NOTE' }));
    const linksFrom = (key) => [...graph.from(key), ...told.filter(({ from }) => from.key === key)];
    const activeIncidents = new ActiveIncidents([], 0, () => []);
    const sensorAt = (key) => sensors.find((sensor) => keyFor(sensor) === key);

    return ({ spells, at: began }) => {
      const incidents = new Map();
      let standing;
      const turns = spells.flatMap(({ sensor, from, to }) => [
        { sensor, at: from, fails: true },
        { sensor, at: to, fails: false },
      ]);
      for (const { sensor, at, fails } of turns.sort((one, other) => one.at - other.at)) {
        if (at > began + afterMs) standing ??= [...incidents.values()];
        const isPowerCut = Boolean(sensor.part.isMains);
        const how = { source: sensor.source, state: 'down', url: null, isSerious: true, isLost: !isPowerCut };
        const open = activeIncidents.open().find(({ key }) => key === keyFor(sensor));
        if (fails) activeIncidents.fail({ ...named(sensor), ...how, isPowerCut }, at);
        else if (open) activeIncidents.recover(open, at);
        const { changed, gone } = activeIncidents.regroup(
          { linksFrom, unowned: graph.unowned, machines: graph.machines },
          at,
        );
        for (const { id } of gone) incidents.delete(id);
        for (const incident of changed) incidents.set(incident.id, incident);
      }
      return (standing ?? [...incidents.values()]).map(({ troubles, causeKey }) => ({
        members: troubles.map(({ key }) => sensorAt(key)),
        cause: sensorAt(causeKey),
      }));
    };
  };
