// Trains the router on the built-in sources' examples, in the order that a server lists them, and trains the privacy
// classifier. Both are saved in dist/.
import { existsSync } from 'node:fs';
import { registry } from '../src/registry.ts';
import { Classifier } from '../src/search/planning/classifier.ts';
import { saveTraining } from '../src/search/planning/training.ts';
import { PrivacyClassifier } from '../src/search/privacy/classifier.ts';

const files = registry
  .flatMap(({ name }) => [`../src/sources/${name}/examples.ts`, `../src/${name}/examples.ts`])
  .map((path) => new URL(path, import.meta.url))
  .filter((file) => existsSync(file));

await saveTraining(await Promise.all(files.map(async (file) => (await import(file.href)).examples)), Classifier.train);
await saveTraining(PrivacyClassifier.examples, PrivacyClassifier.train);
