// The block structure of Markdown, as far as headings go.

const FENCE = /^\s*(`{3,}(?!.*`)|~{3,})/;
const HEADING = /^ {0,3}(#{1,6})[ \t]+(\S.*)$/;
const UNDERLINE = /^(?:={3,}|-{3,})\s*$/;

/** A text cut into its fenced code and what lies between. */
export function piecesOf(markdown: string): Array<{ text: string; isCode: boolean }> {
  const pieces: Array<{ lines: string[]; isCode: boolean }> = [{ lines: [], isCode: false }];
  let open: string | undefined;
  for (const line of markdown.split('\n')) {
    const fence = FENCE.exec(line)?.[1];
    const closes = open !== undefined && fence?.startsWith(open) && line.trim() === fence;
    if (fence && !open) {
      open = fence;
      pieces.push({ lines: [], isCode: true });
    }
    pieces.at(-1)?.lines.push(line);
    if (closes) {
      open = undefined;
      pieces.push({ lines: [], isCode: false });
    }
  }
  return pieces.flatMap(({ lines, isCode }) => (lines.length > 0 ? { text: lines.join('\n'), isCode } : []));
}

export interface Section {
  /** Its own heading comes last, after those that it is under. */
  headings: string[];
  level: number;
  body: string;
}

/** The first section is what comes before any heading. */
export function sectionsOf(markdown: string): Section[] {
  const sections: Section[] = [{ headings: [], level: 0, body: '' }];
  const add = (text: string) => {
    (sections.at(-1) as Section).body += `${text}\n`;
  };
  for (const { text, isCode } of piecesOf(markdown)) {
    const lines = isCode ? [] : text.split('\n');
    if (isCode) add(text);
    for (let at = 0; at < lines.length; at++) {
      const [line = '', next = ''] = [lines[at], lines[at + 1]];
      const [, marks, name = line] = HEADING.exec(line) ?? [];
      const isUnderlined = !marks && /^[\p{L}\p{N}]/u.test(line) && !lines[at - 1]?.trim() && UNDERLINE.test(next);
      if (!marks && !isUnderlined) {
        add(line);
        continue;
      }
      const level = marks?.length ?? (next.startsWith('=') ? 1 : 2);
      const above = sections.filter((section) => section.level < level).pop()?.headings ?? [];
      sections.push({ headings: [...above, name.trim().replace(/ #+$/, '')], level, body: '' });
      if (isUnderlined) at++;
    }
  }
  return sections;
}
