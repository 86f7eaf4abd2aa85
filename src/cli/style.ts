import { styleText } from 'node:util';
import { printable } from './terminal.ts';

type Style = Parameters<typeof styleText>[0];

const inColour = () => Boolean(process.stdout.isTTY) && process.stdout.hasColors();

/** Cleans text for a terminal, and then styles it if that shows colour. */
export const styled = (style: Style, text: string) =>
  inColour() ? styleText(style, printable(text)) : printable(text);

function wrapped(line: string, columns: number): string {
  const indent = line.startsWith('- ') ? '  ' : '';
  const rows = [''];
  for (const word of line.split(/(?<= )/)) {
    const row = rows.at(-1) ?? '';
    if (row.trim() && (row + word).trimEnd().length > columns) rows.push(indent + word);
    else rows[rows.length - 1] += word;
  }
  return rows.map((row) => row.trimEnd()).join('\n');
}

/** An answer's light Markdown, laid out for a terminal. */
export function forTerminal(text: string, columns: number): string {
  const layOut = (line: string) => {
    const source = /^\[([A-Z_]+) — .+\]$/.exec(line)?.[1];
    if (source) return styled('cyan', source);
    if (line === '---') return styled('dim', '─'.repeat(Math.min(columns, 40)));
    if (/^#+ /.test(line)) return styled('bold', line.replace(/^#+ /, ''));
    if (/^https?:\S+$/.test(line)) return styled('dim', line);
    return wrapped(line, columns).replace(/\*\*([^*]+)\*\*/g, (_, strong) => styled('bold', strong));
  };
  return printable(text).split('\n').map(layOut).join('\n');
}
