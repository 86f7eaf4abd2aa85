// `npm run bench -- incidents [FIRST_SEED]`: 500 simulated outages, in 50 homelabs.
import { product } from '../incidents/method.ts';
import { score, timingAlone } from '../incidents/scoring.ts';

const firstSeed = Number(process.argv[2] ?? 30001);
const percent = (share) => `${(100 * share).toFixed(1)}%`;
const methods = {
  'links, at the end': product(),
  'links, ten minutes in': product(600_000),
  'timing alone': timingAlone,
};

for (const [name, method] of Object.entries(methods)) {
  const { counts, named, wrong, merged } = score(method, firstSeed);
  console.log(
    `${name}: true cause ${percent(named)} of ${counts.known} with a known link; of ${counts.outages}, a wrong cause ${percent(wrong)};`,
    `merged ${percent(merged)} of ${counts.unrelated} unrelated failures`,
  );
}
