import { expect, it } from 'vitest';
import { runCheck } from '../../src/adversarial/readings/examination.ts';
import { defineModule } from '../../src/platform/module.ts';
import { paced } from '../../src/platform/pacing.ts';
import { registry } from '../../src/registry.ts';
import { search } from '../../src/search/index.ts';
import { sourceSet } from '../../src/sources/source-set.ts';
import { thingAnswers } from '../../src/things/connection.ts';
import { ThingIndex } from '../../src/things/selection/thing-index.ts';
import { startLab } from '../support/lab.ts';
import { seededRandom } from '../support/simulated-home.ts';

const withModule = (start, options) =>
  startLab({ only: ['ha'], modules: [...registry, defineModule({ name: 'planted', start })], ...options });

/** A lab whose house has a fault: `plant` gives the methods to put in the place of its own. */
const labWith = (plant, options) =>
  withModule(({ use }) => {
    const source = use(sourceSet).get('ha');
    use(sourceSet).add({ ...source, connection: { ...source.connection, ...plant(source.connection) } });
  }, options);

const telling = (from, to) => (own) => ({
  tell: (value, now) => ({ ...own.tell(value, now), text: own.tell(value, now).text.replace(from, to) }),
});
const hearing = (from, to) => (own) => ({
  ask: (question) => own.ask({ ...question, text: question.text.replace(from, to) }),
  judge: (condition) => own.judge({ ...condition, text: condition.text.replace(from, to) }),
});

async function verdictsOf(lab, turns = 60) {
  const [pipeline, random, verdicts] = [lab.app.graph.services.use(search), seededRandom(7), []];
  for (let turn = 0; turn < turns; turn++)
    verdicts.push((await runCheck(pipeline, lab.clock, { turn }, random)).verdict);
  return verdicts.filter(Boolean);
}

const findingsOf = async (lab, turns) =>
  (await verdictsOf(lab, turns)).flatMap(({ trial, reason }) => (reason ? `${trial.recipe} ${reason}` : []));

it('goes through every recipe on the sample homelab, and finds no wrong answer', async () => {
  const verdicts = await verdictsOf(await startLab({ only: ['ha', 'uptime'] }), 100);
  expect(new Set(verdicts.map(({ trial }) => trial.recipe)).size).toBe(10);
  expect(verdicts.filter(({ reason }) => reason && !reason.startsWith('not_answered'))).toEqual([]);
});

it('does not count containers and hosts among the services', async () => {
  const findings = await findingsOf(await startLab({ only: ['uptime', 'docker', 'prometheus'] }), 40);
  expect(findings.filter((finding) => finding.includes('services'))).toEqual([]);
});

it.each([
  ['a Yes for a No', telling(/^No\./, 'Yes.'), 'state_of_one_thing wrong_answer'],
  ['a dropped "not"', hearing(' not ', ' '), 'state_of_one_thing wrong_answer'],
  ['a dropped second name', hearing(/ and .* both /, ' '), 'state_of_two_things wrong_answer'],
  ['"all" taken for "any"', hearing('all the', 'any'), 'any_of_a_kind wrong_answer'],
  ['a dropped exception', hearing(/ (?:except|other than) the .*? (?=are |\w+$)/, ' '), 'all_but_one wrong_answer'],
  ['a count that is one out', telling(/^\d+/, (count) => Number(count) + 1), 'count_of_a_kind wrong_answer'],
  ['a list of the others', hearing(/^(which .* are) /, '$1 not '), 'which_of_a_kind wrong_answer'],
  ['a wrong figure', telling(/\d+(?=[\d.]* ?[°%W])/, '999'), 'figure_of_one_thing wrong_answer'],
  ['"below" taken for "above"', hearing('below', 'above'), 'figure_against_a_limit wrong_answer'],
  ['a comparison turned round', hearing(/colder|lower/, 'higher'), 'two_figures_compared wrong_answer'],
  ['a false all-clear', () => ({ concerns: async () => ({ value: [] }) }), 'all_clear wrong_answer'],
  ['a word that it no longer knows', hearing('still', 'wibbly'), 'state_of_one_thing not_answered'],
  ['a needless "can\'t tell"', telling(/^(?:Yes|No)\./, "Can't tell."), 'any_of_a_kind not_answered'],
])('flags %s', async (_, plant, finding) => {
  expect(await findingsOf(await labWith(plant))).toContainEqual(expect.stringContaining(finding));
});

/** A source of nothing but lights, each `[name, on, more]`. `on` may be a function. */
const labOfLights = (lights, plant = () => ({})) =>
  withModule(
    ({ use, locale }) => {
      const things = lights.map(([name, , more]) => ({
        ...{ id: name, type: 'Lamp', name, names: [name], kinds: ['light'], labels: [], places: [] },
        ...more,
      }));
      const index = paced(ThingIndex.of(things));
      async function current() {
        const states = lights.map(([, on]) => (typeof on === 'function' ? on() : on));
        function statusOf(thing) {
          const on = states[things.indexOf(thing)];
          const brief = on ? 'on' : 'off';
          return { words: () => brief, brief, known: true, facts: { on }, measures: {}, url: null };
        }
        return { label: 'Shed', index: await index, statusOf };
      }
      const own = thingAnswers({ locale, current, known: current });
      const connection = { ...own, ...plant(own), probe: async () => ({}) };
      use(sourceSet).add({ name: 'shed', label: 'Shed', about: '', heading: '', setup: '', examples: [], connection });
    },
    { only: [] },
  );

const TWO_LIGHTS = [
  ['Bench Light', true],
  ['Lathe Light', false],
];

it("checks any source of things, and tells a finding in an owner's words", async () => {
  expect(await findingsOf(await labOfLights(TWO_LIGHTS), 20)).toEqual([]);

  const lab = await labOfLights(TWO_LIGHTS, telling(/^No\./, 'Yes.'));
  expect((await lab.data('mutation { adversarialRun { flagged } }')).adversarialRun.flagged).toBeGreaterThan(0);
  const { adversarialFindings } = await lab.data('{ adversarialFindings { recipe question summary reason } }');
  const { question, summary, reason } = adversarialFindings.find(({ recipe }) => recipe === 'state_of_one_thing');
  expect(summary).toMatch(/^“is the (\w+ Light) .*” was answered “Yes\. \1 is (on|off)\.” In fact, \1 is \2\.$/);
  expect(summary).toContain(question);
  expect(reason).toBe(`wrong_answer: ${summary}`);
});

it('holds wordings against each other where people would differ on the answer', async () => {
  const lights = [
    ['Bench Light', false],
    ['Lathe Light', false],
    ['Porch Light', true, { kinds: ['switch', 'light'] }],
  ];
  const findings = await findingsOf(await labOfLights(lights, hearing('all the', 'any')), 100);
  expect(findings).toContainEqual(expect.stringMatching(/answers_disagree: “.*” was answered “.*” But “.*” was/));
});

it('does not take a change in the home for a wrong answer', async () => {
  let on = true;
  const switching = (own) => ({
    ask(question) {
      // It goes out just after the self-test has looked.
      const answer = own.ask(question);
      on = false;
      return answer;
    },
  });
  const lab = await labOfLights([['Bench Light', () => on]], switching);
  expect(await runCheck(lab.app.graph.services.use(search), lab.clock, { turn: 0 })).toEqual({ sources: ['shed'] });
});

it('has nothing to compare while a backend is down, and flags nothing', async () => {
  expect(await verdictsOf(await startLab({ only: ['ha'], before: ({ ha }) => ha.fail('refused') }), 2)).toEqual([]);
});
