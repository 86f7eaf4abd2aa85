import type { Fact } from './model.ts';

const MOST_FACTS = 200;
const BULLET = /^[•·∙–-] ?/;
const SAYS_NOTHING = /^(?:(?:background|general|personal|basic) )?(?:information|details)$/i;

/** Gathers an infobox's rows, each with the heading or the row that it stands under. */
export class Infobox {
  readonly facts: Fact[] = [];
  private heading?: string;
  private parent?: string;

  /** `marks` are the classes of the row and its cells. */
  add(written: string, value: string, marks: string[]): void {
    const label = written.replace(BULLET, '').replace(/:$/, '').trim();
    if (!label) return;
    const isIndented = BULLET.test(written);
    // A heading with indented rows covers only those, and a ruled line ends any group.
    if (isIndented || marks.includes('mergedtoprow')) this.heading = undefined;
    if (value && this.facts.length < MOST_FACTS)
      this.facts.push({ group: isIndented ? this.parent : this.heading, label, value });
    if (isIndented) return;
    this.parent = label;
    if (!value && marks.includes('heading') && !marks.includes('infobox-above')) this.heading = label;
  }

  /** The rows, without groups that only repeat the page's title or say nothing. */
  titled(title: string): Fact[] {
    return this.facts.map(({ group, ...fact }) =>
      group && !title.startsWith(group) && !SAYS_NOTHING.test(group) ? { group, ...fact } : fact,
    );
  }
}

export const factText = ({ group, label, value }: Fact) => `${group ? `${group}, ` : ''}${label}: ${value}`;
