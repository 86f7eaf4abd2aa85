// A Home Assistant with a year of one sensor, in a process of its own. It tells its parent of each request.
import { sensor } from '../../src/demo/data/house.ts';
import { HomeAssistantStandIn } from '../../src/demo/servers/home-assistant.ts';
import { DAY, MINUTE } from '../../src/platform/clock.ts';

const STEP_MS = 5 * MINUTE;
const now = Number(process.argv[2]);
const past = Array.from({ length: (370 * DAY) / STEP_MS }, (_, step) => [
  now - 370 * DAY + step * STEP_MS,
  (12 + 8 * Math.sin(step / 16_700) + 3 * Math.sin(step / 46)).toFixed(1),
]);
const entities = [{ ...sensor('temperature', 'Garage Temperature', '9 °C', 'Garage'), past, minutesAgo: 1 }];
const standIn = await new HomeAssistantStandIn({ now: () => now }, { rooms: [{ name: 'Garage' }], entities }).start();
for (const [type, answer] of Object.entries(standIn.commands))
  standIn.commands[type] = (command) => {
    process.send(type);
    return answer(command);
  };
process.on('disconnect', () => process.exit());
process.send({ HA_URL: standIn.url, HA_TOKEN: standIn.token });
