import { speakable } from '../../platform/text/phrasing.ts';
import type { Telling } from '../contract.ts';
import type { Finding } from './finding.ts';

export interface HouseReport {
  /** What comes before the findings: "Yes.", or that nothing was changed. */
  opening?: string;
  findings: Finding[];
}

export function tellHouse({ opening, findings }: HouseReport, linkTo: (id: string) => string): Telling {
  const gist = [...new Set(findings.flatMap((finding) => finding.gist))];
  const items = [
    ...new Map(findings.flatMap((finding) => finding.items).map((item) => [item.id + item.group, item])).values(),
  ];
  const first = [opening, ...gist].filter(Boolean).join(' ');
  const groups = [...new Set(items.map(({ group }) => group))].map((heading) =>
    [
      `**${heading}:**`,
      ...items.filter(({ group }) => group === heading).map(({ name, state }) => `- ${name}: ${state}`),
    ].join('\n'),
  );
  const more = findings.reduce((total, finding) => total + (finding.more ?? 0), 0);
  const isAllSaid = items.length === 1 && first.includes(items[0]?.sentence ?? '');
  const evidence = isAllSaid ? [] : [...groups, ...(more > 0 ? [`And ${more} more.`] : [])];
  // Aloud, every part is heard, but as two sentences.
  const clauses = gist.map((sentence) => sentence.replace(/\.$/, ''));
  const spoken = `${opening?.replace(/\.$/, ': ') ?? ''}${clauses[0]}.${clauses.length > 1 ? ` ${clauses.slice(1, 4).join('; ')}.` : ''}`;
  return {
    text: [first, ...evidence].join('\n\n'),
    speech: speakable(spoken),
    results: items.map(({ id, name, state, troubled }) => ({
      title: name,
      snippet: state,
      url: linkTo(id),
      subject: { type: 'HomeEntity', id },
      troubled,
    })),
    empty: findings.every(({ missing }) => missing),
  };
}
