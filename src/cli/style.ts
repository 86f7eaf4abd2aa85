import { styleText } from 'node:util';
import { print, printable } from './terminal.ts';

type Style = Parameters<typeof styleText>[0];

const WIDEST = 110;

const inColour = () => Boolean(process.stdout.isTTY) && process.stdout.hasColors();

/** Cleans text for a terminal, and then styles it if that shows colour. */
export const styled = (style: Style, text: string) =>
  inColour() ? styleText(style, printable(text)) : printable(text);

function wrapped(line: string, columns: number): string {
  const indent = line.startsWith('- ') ? '  ' : '';
  const rows = [''];
  for (const word of line.split(/(?<=\S)(?= )/)) {
    const row = rows.at(-1) ?? '';
    if (row && row.length + word.length > columns) rows.push(indent + word.trimStart());
    else rows[rows.length - 1] += word;
  }
  return rows.join('\n');
}

/** An answer's light Markdown, laid out for a terminal. Code is left as it is, so that it can be copied. */
export function forTerminal(text: string, columns: number): string {
  let inCode = false;
  const layOut = (line: string) => {
    if (line.startsWith('```')) {
      inCode = !inCode;
      return [];
    }
    if (inCode) return line;
    const source = /^\[([A-Z_]+) — .+\]$/.exec(line)?.[1];
    if (source) return styled('cyan', source);
    if (line === '---') return styled('dim', '─'.repeat(Math.min(columns, 40)));
    if (/^#+ /.test(line)) return styled('bold', line.replace(/^#+ /, ''));
    if (/^https?:\S+$/.test(line)) return styled('dim', line);
    return wrapped(line.trimEnd(), columns).replace(/\*\*([^*]+)\*\*/g, (_, strong) => styled('bold', strong));
  };
  return printable(text).split('\n').flatMap(layOut).join('\n');
}

/** Laid out for a terminal, and left as Markdown for a pipe. */
export function printAnswer(text: string): void {
  if (process.stdout.isTTY) console.log(forTerminal(text, Math.min(process.stdout.columns || WIDEST, WIDEST)));
  else print(text);
}
