import { expect, it } from 'vitest';
import { KumaStandIn } from '../../src/demo/servers/kuma.ts';
import { startLab, testClock } from '../support/lab.ts';
import { livedInLab, NOW, ZONE } from './house.ts';

async function expectOpenings(lab, table) {
  for (const [question, opening] of Object.entries(table))
    expect.soft((await lab.ask(question)).text.slice(0, opening.length), question).toBe(opening);
}

async function inHouse(table) {
  const lab = await livedInLab();
  await lab.ask('house status', { source: 'ha' });
  await expectOpenings(lab, table);
}

/** It is Wednesday, 5:30 pm. Wiki was down yesterday, and today from 9:30 to 9:42 am and from 3:30 to 3:50 pm. */
async function ofServices(table) {
  const clock = testClock(new Date(NOW).toISOString());
  const spells = [
    { hoursAgo: 30, minutes: 6 },
    { hoursAgo: 8, minutes: 12 },
    { hoursAgo: 2, minutes: 20 },
  ];
  const monitors = [
    { name: 'Wiki', spells },
    { name: 'Gitea', spells: [{ hoursAgo: 26, minutes: 7 }] },
    { name: 'Immich' },
  ].map((monitor) => ({ status: 'up', days: 30, ...monitor }));
  const backends = { uptime: new KumaStandIn(clock, monitors) };
  const lab = await startLab({ only: ['uptime'], settings: { TZ: ZONE }, clock, backends });
  await lab.data('{ monitors { id } }');
  await expectOpenings(lab, table);
}

it('keeps a denial', async () => {
  await inHouse({
    'did no one open the front door yesterday': 'Front Door opened 3 times yesterday.',
    'did anyone open the front door yesterday': 'Yes.',
    'did nobody get home yesterday': 'Priya came home once',
    'how many times has nobody been home today': 'Nobody was home once today',
    'which windows has nobody opened today': 'Nursery Window never opened today.',
    'which doors were not opened yesterday': 'None. Front Door opened 3 times',
  });
  await ofServices({
    'which monitors had no downtime yesterday': 'Immich was never down yesterday.',
    'how many services had zero outages today': '2 of 3. Gitea and Immich were never down today.',
    'which services have been outage-free this week': 'Immich was never down',
    "which services haven't been down all week": 'Immich was never down',
  });
});

it('does not take going on for starting', async () => {
  await inHouse({
    'did the washing machine start after 10:30 am yesterday': 'There is no record that Washing Machine started after',
    'did the washing machine start after 9 am yesterday': 'Yes. Washing Machine started yesterday at 10:00 am',
    'did the washing machine run after 10:30 am yesterday': 'Yes.',
  });
  await ofServices({
    'did the Wiki outage begin after 3:40 pm': 'There is no record that Wiki went down after 3:40 pm.',
    'was Immich fixed today': 'Immich is working now',
  });
});

it('judges a deadline by how things stood when it came', async () => {
  await ofServices({
    'was Wiki back online by 10am': 'Yes. Wiki was online at 10:00 am, and had been since 9:42 am.',
    'was Wiki fixed by 9:35 am': 'No.',
    // It had recovered from the morning's outage.
    'did Wiki recover before 3:40 pm': 'No.',
    'was Wiki back by 5pm': 'Yes. Wiki was up at 5:00 pm',
    'did Wiki go down by noon': 'Yes.',
  });
  await inHouse({
    'was Tom home by noon': 'No.',
    'was everyone home by 6pm yesterday': 'Yes.',
    'was the kitchen light switched off by 9 last night': 'No.',
    'was the washing machine done by 11am yesterday': 'There is no record',
    'was there any motion by 9am': 'Yes.',
  });
});

it("gives an outage's length for how soon it ended, and reads no other delay as a length", async () => {
  const outage = 'Gitea went down yesterday at 3:30 pm, and was down until 3:37 pm (7 minutes';
  await ofServices({
    'did Gitea come back up within a few minutes yesterday': outage,
    'did Gitea recover in 5 minutes': outage,
    'how long did it take Gitea to recover': outage,
  });
  await inHouse({
    'was the front door closed within 3 minutes yesterday': 'I can\'t tell: I did not understand "within 3 minutes".',
    'did the washing machine run on time yesterday': 'I can\'t tell: I did not understand "on time".',
  });
});

it('counts for "the first time", and gives no Yes merely because it happened', () =>
  ofServices({
    'is this the first time Wiki has gone down today': 'No. Wiki went down twice today.',
    "is this Wiki's second outage today": 'Yes.',
    "was Wiki's last outage yesterday": 'Wiki went down at 3:30 pm',
    'was Wiki the first to go down yesterday': 'Wiki went down yesterday at 11:30 am',
    "is this Wiki's shortest outage this week": 'The shortest this week',
    'has Gitea gone down this week': 'Yes.',
    'did Gitea go down often this week': 'Gitea went down yesterday',
    'did just Wiki go down yesterday': 'Wiki went down yesterday',
  }));

it('gives no No for a count that a gap may have cut short', () =>
  inHouse({ 'did the nursery window open twice yesterday': "I can't tell." }));

it("does not give the house's total when something is to be left out", () => {
  const declined = 'I can\'t tell. The meter\'s figure does not leave out "dryer".';
  return inHouse({
    'how much energy did we use on Monday except for the dryer': declined,
    'how much did electricity cost yesterday not counting the dryer': declined,
    'how much power is the house using other than the dryer': declined,
    'which device used the most energy yesterday apart from the dryer': 'There is no other.',
  });
});

it('takes a bare hour for the latest that has passed', () =>
  ofServices({
    'did Wiki go down after 5': 'No. There is no record that Wiki went down after 5:00 pm.',
    'was Wiki down at 3:40': 'Yes.',
    'was Wiki down at 9:35': 'Yes.',
    'did Wiki go down between 3 and 3:15': 'No.',
  }));
