import {
  Cloud,
  CloudDrizzle,
  CloudFog,
  CloudLightning,
  CloudMoon,
  CloudRain,
  CloudSnow,
  CloudSun,
  type IconNode,
  Minus,
  Moon,
  Sun,
} from 'lucide';
import { Icon } from '../ui/icon.tsx';

/** By the highest WMO code of each kind: the icon by day, and by night if that differs. */
const SKIES: [number, IconNode, IconNode?][] = [
  [1, Sun, Moon],
  [2, CloudSun, CloudMoon],
  [3, Cloud],
  [48, CloudFog],
  [57, CloudDrizzle],
  [67, CloudRain],
  [77, CloudSnow],
  [82, CloudRain],
  [86, CloudSnow],
  [99, CloudLightning],
];

export function Sky({ code, isDay, label }: { code: number | null; isDay?: boolean | null; label?: string | null }) {
  const [, byDay = Minus, byNight = byDay] = SKIES.find(([highest]) => code !== null && code <= highest) ?? [];
  const icon = isDay === false ? byNight : byDay;
  return <Icon of={icon} label={label ?? undefined} class={icon === Sun || icon === CloudSun ? 'sky sunny' : 'sky'} />;
}
