import type { Command } from 'commander';
import { lazyActions } from './lazy-action.ts';

const action = lazyActions(() => import('./watch-actions.ts'));

const withDelivery = (command: Command) =>
  command
    .option('-c, --channel <names...>', 'send it only to these channels')
    .option('--urgent', 'send it during quiet hours too')
    .option('--no-urgent', 'hold it back during quiet hours');

export function watchCommands(program: Command): void {
  const watch = program.command('watch').description('list, add and change watches and scheduled questions');
  const withId = (name: string, description: string) => watch.command(name).description(description).argument('<id>');
  watch
    .command('list', { isDefault: true })
    .description('list the watches, and suggest those that fit this home')
    .option('--json', 'print JSON')
    .action(action('list'));
  withDelivery(watch.command('add'))
    .description('add one, such as "a door opens at night" or "every weekday at 7 send me the briefing"')
    .argument('[words...]')
    .option('--suggested', 'add all that are suggested')
    .action(action('add'));
  withDelivery(withId('edit', 'change its words, its channels or its urgency'))
    .argument('[words...]')
    .action(action('edit'));
  withId('snooze', 'pause it for a time').argument('[length]', 'such as 30m, 8h or 2d', '1h').action(action('snooze'));
  withId('pause', 'stop judging it').action(action('pause'));
  withId('resume', 'judge it again').action(action('resume'));
  withId('remove', 'remove it, and keep its past alerts').action(action('remove'));
}
