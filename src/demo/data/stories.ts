import { HOUR } from '../../platform/clock.ts';
import type { SampleStory } from '../servers/freshrss.ts';

const STORIES: Array<[hoursAgo: number, feed: string, title: string, text: string]> = [
  [
    70,
    'Sample Tech',
    'A guide to pruning Docker images safely',
    'Unused layers pile up; here is how to tell which can go.',
  ],
  [
    50,
    'Sample Science',
    'Comet brightens ahead of its closest pass',
    'It should be visible with binoculars just after dusk.',
  ],
  [
    30,
    'Sample Town News',
    'Library extends its weekend hours',
    'The reading room now stays open until eight on Saturdays.',
  ],
  [
    20,
    'Sample Tech',
    'Why ZFS scrubs matter more on big disks',
    'A monthly scrub finds silent damage while it can still be mended.',
  ],
  [
    9,
    'Sample World',
    'Spain and Portugal open a new rail link',
    'The line cuts two hours from the journey between the capitals.',
  ],
  [
    5,
    'Sample Science',
    'Solar panels recycled with less acid',
    'A gentler process recovers most of the silver from old cells.',
  ],
  [
    3,
    'Sample Tech',
    'Docker hosts get a simpler firewall setup',
    'Published ports can now follow the rules of the host.',
  ],
  [1.5, 'Sample World', 'Harvest forecasts rise after a wet spring', 'Grain prices eased for the third week running.'],
  [
    0.4,
    'Sample Town News',
    'Footbridge reopens after repairs',
    'Cyclists are asked to dismount until the railings are painted.',
  ],
];

export const sampleStories = (now: number): SampleStory[] =>
  STORIES.map(([hoursAgo, feed, title, text]) => ({
    title,
    feed,
    html: `<p>${text}</p>`,
    publishedAt: now - hoursAgo * HOUR,
  }));
