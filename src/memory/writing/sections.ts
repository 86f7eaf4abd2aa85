// A note that came from a Markdown file is stored whole, and quoted by the section.

import { piecesOf, sectionsOf } from '../../formats/notes/outline.ts';
import { analyse } from '../../platform/text/search-terms.ts';
import type { Memory } from '../model.ts';
import type { Store, Version } from '../store/store.ts';

/** Begins the `sourceRef` of such a note. The folder's name and the file's path follow. */
export const DOCUMENT = 'markdown:';

export const isDocument = ({ kind, sourceRef }: Memory) => kind === 'NOTE' && !!sourceRef?.startsWith(DOCUMENT);

/** A memory as its file last had it. */
export function asImported(store: Store, memory: Memory): Version {
  if (memory.action === 'IMPORT') return memory;
  const history = store.history(memory, memory.version);
  return history.find(({ action }) => action === 'IMPORT') ?? history.at(-1) ?? memory;
}

const prose = (text: string) =>
  text
    .replace(/%%[^%]{0,5000}%%|<!--.{0,5000}?-->|~~[^~\n]{1,500}~~ ?|<(del|s)>.{0,500}?<\/\1> ?/gs, '')
    .replace(/!\[\[[^\]\n]{1,300}\]\]|!\[[^\]\n]{0,300}\]\([^)\n]{0,500}\)/g, '(attachment)')
    .replace(/\[\[(?:[^\]|\n]{0,300}\|)?([^\]\n]{1,300})\]\]/g, '$1')
    .replace(/\[([^\]\n]{1,300})\]\((?!https?:)[^)\n]{0,500}\)/g, '$1')
    .replace(/\[([^\]\n]{1,300})\]\(([^)\n]{0,500})\)/g, '$1 ($2)')
    .replace(/(?<![\w*/=])(\*\*|==|\*)(?=[\p{L}\p{N}])([^*=\n]{1,500})\1(?![\w*=])/gu, '$2')
    .replace(/^(?:[-*_=|: ]{3,}|(?:#[\p{L}_][\p{L}\p{N}_/-]* *)+)$| \^[\w-]+$/gmu, '')
    .replace(/^(?:> ?)+(?:\[!(\w+)\][+-]?)?/gm, (_, callout) => (callout ? `${callout}:` : ''))
    .replace(/^ {0,12}[-*+] (?:\[(.)\] )?/gm, (_, box) => (box ? (box === ' ' ? 'To do: ' : 'Done: ') : ''))
    .replace(/^\|(.*)\|$/gm, (_, cells: string) => cells.trim().replace(/ *\| */g, ', '));

const TABLE = /^(?=.*\|)(.+)\n[ |:]*-[-:| ]*\n((?:(?=.*\|).+(?:\n|$))+)/gm;

const cellsOf = (row: string) =>
  row
    .trim()
    .replace(/^\||\|$/g, '')
    .split(/(?<!\\)\|/)
    .map((cell) => cell.replaceAll('\\|', '|').trim());

/** Each row as an item that names its columns, so that it makes sense when quoted alone. */
const tablesAsLists = (text: string) =>
  text.replace(TABLE, (_, head: string, body: string) => {
    const names = cellsOf(head);
    const worded = (row: string) =>
      cellsOf(row).flatMap((cell, at) => (cell ? `${names[at] ? `${names[at]}: ` : ''}${cell}` : []));
    return body.replace(/.+/g, (row) => `- ${worded(row).join(', ')}`);
  });

/** Markdown as it would be read out. Code stays as it is, and what is struck out or commented out goes. */
export function plainText(markdown: string): string {
  const spans: string[] = [];
  const keep = (code: string) => `\ue000${spans.push(code) - 1}\ue000`;
  const marked = piecesOf(markdown)
    .map(({ text, isCode }) =>
      isCode
        ? keep(
            text
              .replace(/^ *(?:```|~~~).*\n?/gm, '')
              .trim()
              .replace(/(?<![\\;{|])\n+/g, '; '),
          )
        : // Rows and items end with a mark, which keeps them apart on one line.
          tablesAsLists(text.replace(/`([^`\n]+)`/g, (_, code) => keep(code))),
    )
    .join('\n');
  const isItem = marked
    .split('\n')
    .map((line) => /^\s*(?:[-*+|]|\d+[.)]|[\w ]{1,30}:|\ue000\d+\ue000$)(?: |$)/.test(line));
  return prose(
    marked
      .split('\n')
      .map((line, at) => (isItem[at] && isItem[at + 1] ? `${line}\n\ue001` : line))
      .join('\n'),
  )
    .replace(/(?<![.!?:;,\s])\n\ue001/g, ';')
    .replace(/\ue001/g, '')
    .replace(/\ue000(\d+)\ue000/g, (mark, index) => spans[index] ?? mark)
    .replace(/\n\s*\n/g, '\n')
    .trim();
}

/** Each section as a memory of its own, with its headings in its title. Any other memory is its one section. */
export function sectionsAsNotes(memory: Memory): Memory[] {
  if (!isDocument(memory)) return [memory];
  const all = sectionsOf(memory.text).map(({ headings, body }) => ({
    headings: headings.map(plainText),
    body: plainText(body),
  }));
  const notes = all.flatMap(({ headings, body }, at) => {
    const next = all.findIndex((other, index) => index > at && other.headings.length <= headings.length);
    // A heading with only subheadings under it, such as the steps of a procedure, includes them all.
    const below = body || headings.length === 0 ? [] : all.slice(at + 1, next < 0 ? undefined : next);
    const text = body || below.map((step) => `${step.headings.at(-1)}: ${step.body}`).join('\n');
    return text
      ? { ...memory, title: [...new Set([memory.title, ...headings])].filter(Boolean).join(', '), text, isWhole: !body }
      : [];
  });
  // Narrower sections come first, because ties go to the first.
  return notes.length > 0 ? notes.sort((a, b) => Number(a.isWhole) - Number(b.isWhole)) : [memory];
}

/** The section with most of the terms. Ties go to the one whose headings have most terms and fewest other words. */
export function fittingSection(memory: Memory, terms: ReadonlySet<string>): Memory {
  if (!isDocument(memory)) return memory;
  const termsOf = (text: string) => new Set(analyse(text).flatMap(({ term, stop }) => (stop ? [] : term)));
  const held = (own: Set<string>) => [...terms].filter((term) => own.has(term)).length;
  const inTitle = held(termsOf(memory.title ?? ''));
  const fits = sectionsAsNotes(memory).map((section) => {
    const headed = termsOf(section.title ?? '');
    const exactness = held(headed) > inTitle ? held(headed) / headed.size : 0;
    return { section, fit: held(termsOf(`${section.title} ${section.text}`)) * 100 + held(headed) * 2 + exactness };
  });
  return fits.reduce((best, each) => (each.fit > best.fit ? each : best)).section;
}
