import {
  Activity,
  BookMarked,
  BookOpen,
  Box,
  Braces,
  Clapperboard,
  CloudSun,
  Container,
  CookingPot,
  FileText,
  Globe,
  HardDrive,
  House,
  type IconNode,
  Image,
  Library,
  Music,
  Newspaper,
  Server,
  ShoppingBasket,
} from 'lucide';
import { Icon } from './icon.tsx';

const ICONS: Record<string, IconNode> = {
  apis: Braces,
  changes: Activity,
  docker: Container,
  prometheus: HardDrive,
  forecast: CloudSun,
  ha: House,
  kiwix: Library,
  memory: BookMarked,
  news: Newspaper,
  uptime: Server,
  web: Globe,
  calibre: BookOpen,
  grocy: ShoppingBasket,
  immich: Image,
  jellyfin: Clapperboard,
  mealie: CookingPot,
  navidrome: Music,
  paperless: FileText,
};

export const SourceIcon = ({ source, label }: { source: string; label?: string }) => (
  <Icon of={ICONS[source] ?? Box} label={label} />
);
