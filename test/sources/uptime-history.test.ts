import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { KumaStandIn } from '../../src/demo/servers/kuma.ts';
import { StandIn } from '../../src/demo/stand-in.ts';
import { DAY, HOUR, MINUTE } from '../../src/platform/clock.ts';
import { startLab, testClock } from '../support/lab.ts';

const SERIES = 'unit mean points { from to state note value } gaps { from to }';

/** Each stretch as [state, minutes ago that it began, minutes that it lasted]. */
async function pastOf(lab, args, name = 'Plex') {
  const { monitors } = await lab.data(`{ monitors { name history(${args}) { ${SERIES} } } }`);
  const { history } = monitors.find((monitor) => monitor.name === name);
  const timed = ({ from, to }) =>
    [lab.clock.now() - Date.parse(from), Date.parse(to) - Date.parse(from)].map((ms) => Math.round(ms / MINUTE));
  return (
    history && { ...history, states: history.points.map((p) => [p.state, ...timed(p)]), gaps: history.gaps.map(timed) }
  );
}

describe.each(['1.23.17', '2.5.3'])('the history in Uptime Kuma %s', (version) => {
  const labWith = (...monitors) => {
    const clock = testClock();
    const all = monitors.map((monitor) => ({ name: 'Plex', status: 'up', days: 60, ...monitor }));
    return startLab({ only: ['uptime'], clock, backends: { uptime: new KumaStandIn(clock, all, version) } });
  };

  it('gives outages from before our first start, with their reasons', async () => {
    const lab = await labWith({ spells: [{ hoursAgo: 1000, minutes: 30, message: 'timeout' }] });
    const past = await pastOf(lab, 'hours: 1200');
    expect(past.states).toEqual([
      ['up', 72_000, 12_000],
      ['down', 60_000, 30],
      ['up', 59_970, 59_970],
    ]);
    expect(past).toMatchObject({ gaps: [], points: [{ note: null }, { note: 'timeout' }, {}] });
    expect((await lab.ask('when was plex last down')).text).toMatch(/^Plex went down .*30 minutes; timeout/);
  });

  it('has a gap before the monitor was made, and where no checks were made', async () => {
    const lab = await labWith({ days: 4, spells: [{ hoursAgo: 50, minutes: 180, status: 'unchecked' }] });
    const { gaps } = await pastOf(lab, 'hours: 120');
    expect(gaps[0]).toEqual([120 * 60, 24 * 60]);
    // 2.x tells it by the hour, and the check at 8:00 counts for all of that hour.
    expect(gaps.slice(1)).toEqual([version === '2.5.3' ? [49 * 60, 120] : [50 * 60, 180]]);
    expect((await lab.ask('was plex down in the last 3 days')).text).not.toMatch(/^No\./);
  });

  it('sees a short silence of the last day to the minute, and takes the usual wait for none', async () => {
    const lab = await labWith({ spells: [{ hoursAgo: 5, minutes: 20, status: 'unchecked' }] });
    expect((await pastOf(lab, 'hours: 24')).gaps).toEqual([[300, 20]]);
  });

  it('takes in what happens after the login, and lets a retry change nothing', async () => {
    const lab = await labWith({});
    await pastOf(lab, 'hours: 1');
    for (const status of ['pending', 'up', 'pending', 'down', 'up', 'up']) {
      lab.clock.advance(MINUTE);
      lab.uptime.report('Plex', status);
    }
    await expect
      .poll(async () => (await pastOf(lab, 'hours: 1')).states)
      .toEqual([
        ['up', 60, 58],
        ['down', 2, 1],
        ['up', 1, 1],
      ]);
  });

  it('does not take a paused monitor for one that is still up', async () => {
    const lab = await labWith({});
    lab.uptime.pause('Plex');
    lab.clock.advance(10 * HOUR);
    await expect.poll(async () => (await pastOf(lab, 'hours: 12')).states.at(-1)).toEqual(['paused', 599, 599]);
  });

  it('gives response times, with none while it was down', async () => {
    const lab = await labWith({ spells: [{ hoursAgo: 3, minutes: 60 }] });
    const past = await pastOf(lab, 'hours: 72, measure: "response", points: 80');
    expect(past).toMatchObject({ unit: 'ms', gaps: [[180, 60]] });
    expect(past.points.length).toBe(71);
    expect(past.mean).toBeGreaterThan(15);
    expect(past.mean).toBeLessThan(28);
  });

  it('works out uptime over any span, and the least reliable service', async () => {
    const lab = await labWith(
      { spells: [{ hoursAgo: 100, minutes: 144 }] },
      { name: 'Wiki', spells: [{ hoursAgo: 30, minutes: 720 }] },
    );
    await lab.data('{ monitors { id } }');
    expect((await lab.ask('what was the uptime of plex in the last 10 days')).text).toMatch(/uptime of 99%/);
    expect((await lab.ask('which service had the lowest uptime in the last 10 days')).text).toMatch(/^Wiki .* 95%/);
  });

  it('reads past the first 500 changes where it can, and claims nothing before them where it cannot', async () => {
    const spells = Array.from({ length: 300 }, (_, index) => ({ hoursAgo: 300 + index, minutes: 5 }));
    const past = await pastOf(await labWith({ spells }), 'hours: 700, points: 1000');
    const outages = past.states.filter(([state]) => state === 'down').length;
    expect([outages, past.gaps.length]).toEqual(version === '2.5.3' ? [300, 0] : [250, 1]);
  });
});

describe('the history of the built-in checks', () => {
  async function checkedLab() {
    const state = { status: 200 };
    const service = new StandIn(() => ({ status: state.status, body: 'x' }));
    await service.start();
    onTestFinished(() => service.close());
    const lab = await startLab({ only: [], settings: { MONITOR_URLS: `Plex=${service.url}` } });
    const check = async (minutes, status = 200) => {
      for (let minute = 0; minute < minutes; minute++) {
        lab.clock.advance(MINUTE);
        state.status = status;
        await lab.data('{ monitors { status } }');
      }
    };
    return { lab, check };
  }

  it('survives a restart, and has a gap for the time that we were not running', async () => {
    const { lab, check } = await checkedLab();
    await check(3);
    await check(4, 502);
    await check(2);
    await lab.app.close();
    lab.clock.advance(29 * MINUTE);
    await lab.start();
    await check(3);
    const past = await pastOf(lab, 'hours: 1');
    expect(past.states).toEqual([
      ['up', 40, 4],
      ['down', 36, 3],
      ['up', 33, 1],
      ['up', 2, 2],
    ]);
    expect(past.points[1].note).toBe('HTTP 502');
    expect(past.gaps).toEqual([
      [60, 20],
      [32, 30],
    ]);
    expect((await pastOf(lab, 'hours: 1, measure: "response"')).mean).toBeGreaterThanOrEqual(0);
  });

  it('forgets what is over a year old', async () => {
    const { lab, check } = await checkedLab();
    await check(3);
    expect((await pastOf(lab, 'hours: 9000')).states).toHaveLength(1);
    lab.clock.advance(367 * DAY);
    await check(2);
    expect((await pastOf(lab, 'hours: 9000')).states).toEqual([['up', 1, 1]]);
  });

  it('goes on checking when its file is damaged', async () => {
    const { lab, check } = await checkedLab();
    await lab.app.close();
    writeFileSync(join(lab.environment.DATA_DIR, 'uptime.db'), 'not a database'.repeat(100));
    await lab.start();
    await check(2);
    expect((await pastOf(lab, 'hours: 1')).states).toEqual([['up', 1, 1]]);
  });
});

describe.each(['1.23.17', '2.5.3'])("a job's reports to Uptime Kuma %s", (version) => {
  async function expectOpenings(push, table) {
    const clock = testClock();
    const monitors = [
      { name: 'Backup', status: 'up', push },
      { name: 'Plex', status: 'up', days: 20, spells: [{ hoursAgo: 48, minutes: 10 }] },
    ];
    const lab = await startLab({
      only: ['uptime'],
      clock,
      backends: { uptime: new KumaStandIn(clock, monitors, version) },
    });
    await lab.ask('is everything up');
    for (const [question, opening] of Object.entries(table))
      expect.soft((await lab.ask(question)).text.slice(0, opening.length), question).toBe(opening);
  }

  it('are its runs, which being up is not', () =>
    expectOpenings(
      { everyHours: 72, hoursAgo: [31, 79, 127] },
      {
        'did the backup run last night': 'No.',
        'did the backup run yesterday': 'Yes. Backup ran yesterday at 3:00 am.',
        'did the backup finish on Monday': 'No.',
        'when did the backup last report': 'Backup ran yesterday at 3:00 am.',
        'when was the last backup': 'Backup ran yesterday at 3:00 am.',
        'how many times did the backup run since 6 March': 'Backup ran twice since 6 March.',
        'was the backup down yesterday': 'No.',
        'was Plex running yesterday': 'Yes. Plex was running',
        'was Plex down on Monday': 'Yes. Plex went down on Monday',
      },
    ));

  if (version === '2.5.3')
    it('are unknown where they have been thinned out', () =>
      expectOpenings(
        { everyHours: 2, hoursAgo: Array.from({ length: 300 }, (_, hour) => hour + 0.5) },
        { 'did the backup run on 2 March': "I can't tell", 'did the backup run yesterday': 'Yes. Backup ran 24 times' },
      ));
});
