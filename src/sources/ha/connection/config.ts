import * as z from 'zod';
import type { Coordinates } from '../../../platform/locale.ts';
import { orNull } from '../../../platform/network/schemas.ts';
import { Problem } from '../../../platform/problem.ts';

export const configSchema = z.object({
  state: z.string().nullish(),
  recovery_mode: orNull(z.boolean()),
  version: z.string().catch(''),
  unit_system: z.object({ temperature: z.string() }).optional(),
  time_zone: orNull(z.string()),
  currency: orNull(z.string()),
  latitude: orNull(z.number()),
  longitude: orNull(z.number()),
});

export type Config = z.infer<typeof configSchema>;

/** Home Assistant accepts connections before its integrations load, and a missing lock would then pass for locked. */
export function refuseUnlessRunning(config: Config | undefined): void {
  if (config?.recovery_mode) {
    const fix = 'Its log names what failed. Mend that, and restart it.';
    throw new Problem('BACKEND_ERROR', 'Home Assistant is in recovery mode, with none of its devices.', fix);
  }
  if (config?.state === 'NOT_RUNNING' || config?.state === 'STARTING')
    throw new Problem('BACKEND_ERROR', 'Home Assistant is still starting.', 'Ask again in a minute.');
}

/** The coordinates of a home whose location was never set: zero, or the default of the set-up map. */
const UNPLACED = ['0,0', '52.3731339,4.8903147'];

export const locationIn = ({ latitude, longitude }: Config): Coordinates | undefined =>
  latitude === null || longitude === null || UNPLACED.includes(`${latitude},${longitude}`)
    ? undefined
    : { latitude, longitude };
