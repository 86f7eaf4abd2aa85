import { entity, sampleHouse, sensor } from '../../src/demo/data/house.ts';
import { HomeAssistantStandIn } from '../../src/demo/servers/home-assistant.ts';

/** The sample house, with names that overlap and an update. */
export function houseWithNas(clock) {
  const house = sampleHouse();
  house.entities.push(
    sensor(undefined, 'NAS Disk usage', '61 %'),
    sensor('data_size', 'NAS Disk free', '412 GiB'),
    entity('update', 'Router Firmware', 'off'),
  );
  return new HomeAssistantStandIn(clock, house);
}

export function houseWithBellAndList(clock) {
  const house = sampleHouse();
  house.entities.push(
    entity('event', 'Doorbell', 'unknown', undefined, { attributes: { device_class: 'doorbell' } }),
    entity('todo', 'Shopping List', '4'),
  );
  return new HomeAssistantStandIn(clock, house);
}
