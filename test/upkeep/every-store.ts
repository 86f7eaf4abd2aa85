import { expect } from 'vitest';
import { MINUTE } from '../../src/platform/clock.ts';
import { upkeep } from '../../src/upkeep/index.ts';
import { CHANGE, snapshot } from '../changes/support.ts';
import { runCommand } from '../support/process.ts';
import { addWatch, deliveriesOf, notifyingLab } from '../watches/support.ts';
import { mnemolisFolder } from './mnemolis-folder.ts';

/** Stored values only, and nothing that is worded when it is read. */
export const EVERY_STORE = `{
  changes { nodes { ${CHANGE} } }
  changeSummary(hours: 1, sources: ["ha"]) { count }
  watches { id condition understood holdSeconds status createdAt }
  alerts { nodes { cursor kind at message evidence { title } } }
  deliveries { id channel status sentAt alerts { kind } }
  patterns { eventA eventB status count pValue discoveryFrom }
  patternMining { lastRun { at eventsConsidered } }
  adversarialFindings { fingerprint question reason timesAsked }
  queryLog { at query face sourceUsed success }
  queryStats { count cached fellBack }
  cachedAnswers { source question fetchedAt }
  memoryRecall(query: "stopcock") { nodes { memory { id text namespace tags recordedAt version history { version text } } } }
  workspaceText(scope: "notes", path: "plan.md")
  catalogSources { name callableCount indexedAt }
  catalogSearch(query: "list the bins") { nodes { callable { id signature summary } } }
}`;

const BINS = {
  openapi: '3.0.0',
  info: { title: 'Bins', version: '1' },
  paths: { '/bins': { get: { summary: 'List the bins', responses: { 200: { description: 'The bins' } } } } },
};

/** A lab with something in each store. Its garage door is open, and a watch has said so. */
export async function fillEveryStore() {
  const lab = await notifyingLab({ only: ['ha', 'uptime', 'web'] });
  await lab.app.graph.services.use(upkeep).importFrom(mnemolisFolder());
  await runCommand(['memory', 'workspace', 'enable', 'notes'], { DATA_DIR: lab.environment.DATA_DIR });
  await addWatch(lab, 'the garage door is open');
  await lab.after(1, () => lab.ha.set('cover.garage_door', 'open'));
  await expect.poll(() => deliveriesOf(lab)).toHaveLength(1);
  lab.clock.advance(MINUTE);
  await expect.poll(() => deliveriesOf(lab)).toMatchObject([{ status: 'SENT' }]);
  await lab.ask('heat pumps', { source: 'web' });
  const { memorySave } = await lab.data(`mutation {
    memorySave(memories: [{ text: "The stopcock is under the sink", tags: ["water"] }]) { memories { id } }
    workspaceWrite(scope: "notes", path: "plan.md", text: "Bleed the radiators") { userErrors { message } }
    catalogAdd(name: "bins", document: ${JSON.stringify(JSON.stringify(BINS))}) { userErrors { message } }
    patternsMine { at }
  }`);
  await lab.data(`mutation {
    memoryUpdate(id: "${memorySave.memories[0].id}", action: EDIT, version: 1, text: "The stopcock is behind the café sign") { userErrors { message } }
  }`);
  await snapshot(lab);
  return lab;
}
