import { setTimeout as delay } from 'node:timers/promises';
import { MAX_DOCUMENT_BYTES } from '../../formats/openapi/document.ts';
import { Problem, refusal } from '../../platform/problem.ts';
import type { Fetched, FetchPolicy } from './fetching.ts';
import { fetchText } from './fetching.ts';

const MOST_PAGES = 30;
const MOST_BYTES = 2 * MAX_DOCUMENT_BYTES;
const PAUSE_MS = 100;

const WELL_KNOWN =
  `openapi.json openapi.yaml swagger.json api/openapi.json api-docs/openapi.json api/spec.json api/schema/
  v3/api-docs v2/api-docs swagger/v1/swagger.json swagger.v1.json api/swagger.json api/openapi/specification
  .well-known/api-catalog docs api/docs api-docs`.split(/\s+/);
const QUOTED = /["']([^"'\s<>]{2,300})["']/g;
const NAMES_DESCRIPTION =
  /(openapi|swagger|spec|api-docs|schema)[^/]*\.(json|ya?ml)$|api-docs$|swagger-(ui-)?init\w*\.js$/i;
const NAMES_DOCUMENTATION =
  /(^|\/)(api|docs?|documentation|developers?|redoc|swagger(-ui)?)(\/(index\.html)?|\.html)?$/i;

const isDescription = (text: string) =>
  !/^\s*</.test(text) && /(^|[{,]\s*)["']?(openapi|swagger)["']?\s*:\s*["']?[23]/m.test(text);

function matches(pattern: string, path: string): boolean {
  const [first = '', ...rest] = pattern.split('*');
  const ended = `${path}$`;
  let at = ended.startsWith(first) ? first.length : -1;
  for (const piece of rest) {
    const found = at < 0 ? -1 : ended.indexOf(piece, at);
    at = found < 0 ? -1 : found + piece.length;
  }
  return at >= 0;
}

/** RFC 9309: the group that names us, or else the general one; the longest rule wins, and Allow wins a tie. */
function robotsRules(text: string): (path: string) => boolean {
  const groups = new Map<string, Array<{ allow: boolean; pattern: string }>>();
  let agents: string[] = [];
  let inRules = false;
  for (const line of text.slice(0, 500_000).split(/[\r\n]+/)) {
    const [, field = '', value = ''] = /^\s*(user-agent|allow|disallow)\s*:\s*([^\s#]*)/i.exec(line) ?? [];
    if (/agent/i.test(field)) {
      agents = [...(inRules ? [] : agents.slice(-50)), value.toLowerCase()];
      groups.set(value.toLowerCase(), groups.get(value.toLowerCase()) ?? []);
    } else if (value)
      for (const agent of agents) groups.get(agent)?.push({ allow: /^allow/i.test(field), pattern: value });
    if (field) inRules = !/agent/i.test(field);
  }
  const rules = groups.get('hearthgraph') ?? groups.get('*') ?? [];
  rules.sort((a, b) => b.pattern.length - a.pattern.length || Number(b.allow) - Number(a.allow));
  return (path) => rules.find(({ pattern }) => matches(pattern, path))?.allow ?? true;
}

function linksIn({ url, text }: Fetched, pattern: RegExp): string[] {
  return [...text.slice(0, 500_000).matchAll(QUOTED)]
    .flatMap(([, link = '']) =>
      pattern.test(link.split('?')[0] ?? '') && URL.canParse(link, url.href) ? [new URL(link, url)] : [],
    )
    .filter(({ origin }) => origin === url.origin)
    .map(({ href }) => href);
}

/** Finds a host's description by the usual paths and its own documentation links, without leaving it. */
export async function discover(start: URL, policy: FetchPolicy): Promise<Fetched> {
  let [pages, bytes, barred] = [0, 0, 0];
  let allowed = (_path: string) => true;
  const allow = async (url: URL) => {
    if (url.origin !== start.origin) throw refusal(`${start.host} redirects to another host.`, 'Name that one.');
    if (!allowed(url.pathname + url.search)) {
      barred++;
      throw refusal('Its robots.txt forbids that.', "Give the description's own address.");
    }
    if (pages++ > 0) await delay(PAUSE_MS);
  };
  const visit = (address: string) =>
    fetchText(new URL(address), policy, allow).catch((error) => {
      if (pages === 0 || !(error instanceof Problem) || error.code !== 'BAD_INPUT' || /in time/.test(error.message))
        throw error;
    });
  const robots = await visit(`${start.origin}/robots.txt`);
  if (robots && robots.status >= 500) throw refusal(`${start.host} failed to give its robots.txt.`, 'Try again later.');
  if (robots?.status === 200) allowed = robotsRules(robots.text);

  const base = start.href.replace(/\/?(\?.*)?$/, '/');
  const queue = [start.href, ...WELL_KNOWN.map((path) => base + path)];
  const seen = new Set<string>();
  for (let address = queue.shift(); address && pages < MOST_PAGES && bytes < MOST_BYTES; address = queue.shift()) {
    const page = seen.has(address) ? undefined : await visit(address);
    seen.add(address);
    bytes += page?.text.length ?? 0;
    if (page?.status !== 200) continue;
    if (isDescription(page.text)) return page;
    queue.unshift(...linksIn(page, NAMES_DESCRIPTION).slice(0, 5));
    queue.push(...linksIn(page, NAMES_DOCUMENTATION).slice(0, 5));
  }
  const robotsNote = barred > 0 ? `, and its robots.txt forbids ${barred} more` : '';
  throw refusal(
    `No API description was found on ${start.host}: ${pages} pages were tried${robotsNote}.`,
    "Give the description's own address.",
  );
}
