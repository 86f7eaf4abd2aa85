import type { Clause } from '../../language/reading.ts';
import type { Finding } from '../../things/finding.ts';
import type { Status } from '../../things/status.ts';

export const comparesSpeed = ({ measure, than, aggregate, tests }: Clause) =>
  measure === 'speed' && Boolean(than ?? aggregate) && tests.length === 0;

/** Keeps the question with the machines. A service of a similar name would answer with its response time. */
export const withUnknownSpeed = (status: Status): Status => ({ ...status, measures: { speed: null } });

export function speedReport({ clause, form, items }: Finding): Promise<Finding> | undefined {
  if (!comparesSpeed(clause) || items.length === 0) return undefined;
  const sentences = ["I can't tell: Prometheus does not measure how fast a machine or a disk is."];
  return Promise.resolve({ type: 'report', clause, form, items, sentences, hits: [] });
}
