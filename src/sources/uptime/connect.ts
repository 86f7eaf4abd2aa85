import type { ModuleContext } from '../../platform/module.ts';
import { CombinedFeed } from './feeds.ts';
import { Kuma, type KumaOptions } from './kuma.ts';
import { OwnChecks } from './own-checks.ts';
import type { Target } from './targets.ts';

interface Options {
  kuma?: KumaOptions;
  targets: Target[];
  intervalMs: number;
}

export function connect({ kuma, targets, intervalMs }: Options, context: ModuleContext<unknown>) {
  const feeds: Array<Kuma | OwnChecks> = [];
  if (kuma) feeds.push(new Kuma(kuma, context.clock, context.log));
  if (targets.length > 0) feeds.push(new OwnChecks(targets, intervalMs, context));
  for (const feed of feeds) context.onStop(() => feed.close());
  return new CombinedFeed(feeds);
}

export { serviceAnswers as answer } from './answers.ts';
