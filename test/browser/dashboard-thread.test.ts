import { expect, it } from 'vitest';
import { panel, press, startLiveLab, textOf, useBrowser } from './dashboard-support.ts';

const open = useBrowser();

it('keeps a thread, shares the full question, and adds a watch on a yes', async () => {
  const lab = await startLiveLab();
  const page = await open(`${lab.url}/#/ask?q=is the back door locked`);
  const say = async (words, reply) => {
    await page.getByLabel('Question', { exact: true }).fill(words);
    await page.keyboard.press('Enter');
    await textOf(panel(page, 'Answer')).toContain(reply);
  };
  await textOf(panel(page, 'Answer')).toContain('Back Door Lock is unlocked');
  await say('and the front?', 'Front Door Lock is locked');
  await textOf(page.getByLabel('Conversation')).toMatch(
    /Back Door Lock is unlocked.*Taken as: is the front door locked/s,
  );
  await expect.poll(() => page.url()).toContain('q=is+the+front+door+locked');
  await say('alert me if the garage door is open', 'Shall I watch');
  await page.goto(`${lab.url}/#/ask?q=yes`);
  await textOf(page.getByLabel('Conversation')).toMatch(/yes\s+Shall I watch/);
  expect((await lab.data('{ watches { id } }')).watches).toEqual([]);
  await press(page, 'Yes');
  await textOf(panel(page, 'Answer')).toContain('Done.');
  expect((await lab.data('{ watches { understood } }')).watches).toEqual([{ understood: 'Garage Door is open' }]);
});
