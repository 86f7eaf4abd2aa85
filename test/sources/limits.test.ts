import { expect, it } from 'vitest';
import { startLab } from '../support/lab.ts';
import { addWatch } from '../watches/support.ts';

/** Questions that hold a figure against a limit, or a day against the others. Each is routed as well as answered. */
async function expectAnswers(lab, answers) {
  for (const [question, answer] of Object.entries(answers))
    expect.soft((await lab.ask(question)).text.split('\n')[0], question).toMatch(answer);
}

it('takes room for an amount as at least that, and tells use from size', async () => {
  const lab = await startLab({ only: ['prometheus', 'uptime', 'kiwix'] });
  await lab.data('{ attention { summary } }');
  await expectAnswers(lab, {
    'has the pi got 5 GB free': /^Yes\./,
    'is there room for 40 GB on the pi': /^No\./,
    'is there enough space for 600 GB on the nas': /^Yes\. \/mnt\/tank/,
    'does the pi have exactly 5 GB free': /^No\./,
    'does the pi have 20% free': /^Yes\./,
    'is the pi down to 5 GB free': /^No\./,
    'is the tank using over 6 TB': /^Yes\..*6.86 TB/,
    'is the tank over 6 TB': /^\/mnt\/tank/,
    'is any disk getting low on space': /^Yes\. \/mnt\/tank/,
    'is the tank almost full': /^No\./,
    'is the nas using over 9 GB of memory': /^Yes\. nas is using 9.3 GiB/,
    'does the nas have 7 GB of RAM free': /^No\./,
    'does the nas have over 12 GB of RAM': /^nas is using 58% of its 16 GiB/,
    'when will the tank fill up': /^\/mnt\/tank.* full in about/,
    'show all hosts': /^There are 3 hosts/,
  });
  // A watch waits for the space to shrink.
  expect(JSON.stringify(await addWatch(lab, 'tell me when the tank has 200 GB left'))).toContain('at most 200 GB');
});

it('tells a response time from a time online', async () => {
  const lab = await startLab({ only: ['uptime', 'kiwix'] });
  await lab.data('{ attention { summary } }');
  await expectAnswers(lab, {
    'is nextcloud answering within 3 seconds': /^Yes\. Nextcloud is answering in/,
    'is nextcloud not responding in 3 seconds': /^No\./,
    'does nextcloud respond in less than a second': /^Yes\./,
    'does nextcloud take over 3 seconds to answer': /^No\./,
    'is nextcloud quicker than 900 ms': /^Yes\./,
    'is nextcloud slower than 900 ms': /^No\./,
    'is jellyfin responding within 3 seconds': /^No\. Jellyfin is down/,
    'has nextcloud been responding for over 30 seconds': /^Yes\. Nextcloud is up/,
  });
});

// The lab's clock says Wednesday, 10 am. It rains on Thursday from 2 pm to 9 pm.
it('does not take rain that goes on for rain that starts, and ranks a day among the others', async () => {
  await expectAnswers(await startLab({ only: ['forecast', 'kiwix'] }), {
    'will the rain start at 7pm on Thursday': /^Rain is likely earlier that day.*between 2 pm/,
    'will it begin to rain at 2pm on Thursday': /^Yes\./,
    'will it start raining after 10pm on Thursday': /^No\./,
    'will the rain stop by 4pm on Thursday': /^Rain is likely.*between 2 pm and 9 pm/,
    'will Monday be the rainiest day': /^No\..*highest tomorrow.*against 0 mm on Monday/,
    'is Thursday the windiest day this week': /^Yes\./,
    'is Monday the driest day': /^The rainfall this week/,
    'will tonight be the coldest night': /^No\..*night, at .*tonight/,
    'which night will be the coldest': /lowest on \w+ night/,
  });
});

it('picks recipes by servings and time, and gives no No for those that do not say', async () => {
  const lab = await startLab({ only: ['mealie', 'kiwix'] });
  const recipe = (name, totalTime, makes) => ({ ...lab.mealie.recipes[0], name, totalTime, makes });
  lab.mealie.recipes = [
    recipe('Ten Minute Noodles', '12 min', [2, 'servings']),
    recipe('Hotpot', '1 hour 45 minutes', [6, 'servings']),
    recipe('Buns', 'overnight', [12, 'buns']),
  ];
  await expectAnswers(lab, {
    'have we got a recipe for five people': /^Yes, Mealie has at least 1 recipe serving at least 5: Hotpot/,
    'do we have a recipe that feeds 10': /^Found no/,
    'which recipes take less than half an hour': /taking under 30 minutes: Ten Minute Noodles\.$/,
    'which recipes take over one hour and 40 minutes': /taking over 100 minutes: Hotpot\.$/,
    'do we have a hotpot recipe in under an hour': /^No, /,
    'do we have a recipe for Ten Minute Noodles': /^Yes, Mealie has Ten Minute Noodles/,
    'do we have a recipe with under 300 calories': /^Can't tell/,
  });
});

it('reads the last of a product as an amount, and how long it is good as its date', async () => {
  const lab = await startLab({ only: ['grocy', 'uptime', 'ha', 'forecast', 'kiwix'] });
  await lab.ask('do we have eggs', { source: 'grocy' });
  await expectAnswers(lab, {
    'are we down to our last jar of peanut butter': /^Yes\./,
    'are we down to the last three eggs': /^No\..*4 Eggs/,
    'are we down to the last twenty eggs': /^I can't tell/,
    'are we down to the last biscuit': /^(?!.*Jellyfin)/,
    'are the eggs good until Sunday': /^Yes\./,
    'will the yoghurt keep until Sunday': /^No\./,
    'what is in stock': /products are in stock/,
  });
});
