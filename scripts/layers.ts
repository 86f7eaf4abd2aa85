// Which part of src/ may import which. `npm run lint` holds every file to it.
import { posix } from 'node:path';

const CONTRACT = 'sources/*.ts';
const CORE = ['platform', 'language', CONTRACT, 'things', 'history'];
const FEATURES = [
  ...['adversarial', 'attention', 'catalog', 'changes', 'clients', 'health', 'incidents', 'links', 'memory'],
  ...['offers', 'patterns', 'remote', 'scheduler', 'search', 'upkeep', 'watches'],
];

/**
 * Each layer, lowest first, with the layers and single files that it may import besides its own.
 * `sources/NAME` stands for each source, and one source is not another's own.
 */
const MAY_IMPORT: Record<string, string[]> = {
  platform: [],
  generated: [],
  formats: ['platform'],
  language: ['platform'],
  [CONTRACT]: ['platform', 'history/series.ts', 'history/graph.ts'],
  things: ['platform', 'language', CONTRACT, 'history/series.ts', 'history/past.ts'],
  history: ['platform', 'language', CONTRACT, 'things'],

  'sources/shared': ['platform', CONTRACT],
  'sources/NAME': [...CORE, 'sources/shared'],

  scheduler: ['platform'],
  clients: ['platform'],
  attention: CORE,
  links: CORE,
  remote: [...CORE, 'attention'],
  changes: [...CORE, 'scheduler'],
  patterns: ['platform', 'scheduler', 'changes'],
  catalog: ['platform', 'formats', CONTRACT, 'scheduler'],
  search: [...CORE, 'attention', 'links', 'sources/kiwix/everyday-examples.ts', 'sources/web/examples.ts'],
  adversarial: [...CORE, 'scheduler', 'search'],
  memory: ['platform', 'formats', CONTRACT, 'scheduler', 'search'],
  incidents: [...CORE, 'attention', 'changes', 'memory'],
  watches: [...CORE, 'attention', 'changes', 'search', 'incidents', 'memory/guard/secrets.ts'],
  offers: ['platform', 'language', 'search', 'memory', 'watches'],
  upkeep: ['platform', CONTRACT, 'scheduler', 'changes', 'patterns', 'search', 'adversarial', 'memory'],
  health: ['platform', CONTRACT, 'scheduler', 'remote', 'search', 'watches'],

  gateway: ['platform', CONTRACT, 'remote'],
  endpoints: ['platform', 'generated', 'formats', 'gateway', 'search/model.ts', 'search/settings.ts'],
  dashboard: ['platform', 'generated', 'formats', 'endpoints/memory-import.ts'],
  demo: ['platform', 'generated', 'gateway'],

  'registry.ts': ['platform', 'sources/NAME', ...FEATURES],
  'worker-inputs.ts': FEATURES,
  'app.ts': ['platform', 'gateway', 'endpoints', 'dashboard', 'registry.ts'],
  cli: [
    ...['platform', 'generated', 'formats', 'gateway', 'endpoints', 'demo', 'app.ts'],
    // These commands must work when the graph cannot start: before there are settings, or on a damaged folder.
    ...['clients', 'upkeep/files.ts', 'upkeep/archive.ts', 'upkeep/restore.ts', 'upkeep/begin-anew.ts'],
  ],
};

/** The folder that a file belongs to, and the layer under which that is listed. */
function placeOf(path: string): { folder: string; layer: string } {
  const [first = '', second, third] = path.split('/');
  if (first !== 'sources') return { folder: first, layer: first };
  const folder = third ? `sources/${second}` : CONTRACT;
  return { folder, layer: folder in MAY_IMPORT ? folder : 'sources/NAME' };
}

/** Our own files that a file imports, for their types alone or on first use too. */
const importsOf = (path: string, text: string) =>
  [...text.matchAll(/\b(?:from|import)\s*\(?\s*['"](\.\.?\/[^'"]+)['"]/g)].map(([, target = '']) =>
    posix.join(posix.dirname(path), target),
  );

function unlisted(path: string, target: string): string[] {
  const [from, to] = [placeOf(path), placeOf(target)];
  const allowed = MAY_IMPORT[from.layer] ?? [];
  if (from.folder === to.folder || allowed.includes(to.layer) || allowed.includes(target)) return [];
  return [`${path} imports ${target}, which scripts/layers.ts does not list for ${from.layer}.`];
}

function circlesIn(imports: Map<string, string[]>): string[] {
  const [circles, done] = [[] as string[], new Set<string>()];
  function visit(path: string, chain: string[]): void {
    if (chain.includes(path)) {
      circles.push(`These import each other in a circle: ${[...chain.slice(chain.indexOf(path)), path].join(' → ')}.`);
    } else if (!done.has(path)) {
      for (const target of imports.get(path) ?? []) visit(target, [...chain, path]);
      done.add(path);
    }
  }
  for (const path of imports.keys()) visit(path, []);
  return circles;
}

/** A sentence for each import that is not allowed, and for each circle. `files` holds texts by their paths in src/. */
export function importFaults(files: Record<string, string>): string[] {
  const imports = new Map(Object.entries(files).map(([path, text]) => [path, [...new Set(importsOf(path, text))]]));
  return [
    ...[...imports].flatMap(([path, targets]) => targets.flatMap((target) => unlisted(path, target))),
    ...circlesIn(imports),
  ];
}
