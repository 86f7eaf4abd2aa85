import type { Names } from '../thing/link.tsx';
import { OutLink } from '../ui/link.tsx';

const BOLD_OR_ADDRESS = /(\*\*[^*\n]+\*\*|https?:\/\/[^\s<>"]*[^\s<>".,;:!?])/;

interface ProseProps {
  text: string;
  /** Addresses by title. A title in bold becomes a link. */
  links?: Map<string, string | null>;
  /** Things whose names become links to their pages. */
  names?: Names;
}

const Line = ({ text, links, names }: ProseProps) => (
  <>
    {text.split(BOLD_OR_ADDRESS).map((part, index) => {
      if (index % 2 === 0) return names?.linked(part) ?? part;
      const bold = part.startsWith('**') && part.slice(2, -2);
      return (
        <OutLink key={index} url={bold ? links?.get(bold) : part}>
          {bold ? <strong>{bold}</strong> : part}
        </OutLink>
      );
    })}
  </>
);

function Block({ text, links, names }: ProseProps) {
  if (text === '---') return <hr />;
  if (text.startsWith('```')) return <pre>{text.replace(/^```.*\n?|\n?```$/g, '')}</pre>;
  if (/^#+ /.test(text)) return <h3>{text.replace(/^#+ /, '')}</h3>;
  if (!text.startsWith('- '))
    return (
      <p>
        <Line text={text} links={links} names={names} />
      </p>
    );
  return (
    <ul>
      {text
        .slice(2)
        .split('\n- ')
        .map((item, index) => (
          <li key={index}>
            <Line text={item} links={links} names={names} />
          </li>
        ))}
    </ul>
  );
}

/** A fenced block, closed or not, a heading, a list, or a run of other lines. */
const BLOCK = /^```[\s\S]*?(?:^```$|(?![\s\S]))|^#+ .*|^- .*(?:\n(?:- | {2}).*)*|^.+(?:\n(?!- |#+ |```).+)*/gm;

/** An answer's light Markdown as elements. Nothing is ever parsed as HTML, so markup in it stays text. */
export const Prose = ({ text, links, names }: ProseProps) => (
  <div class="prose">
    {text.match(BLOCK)?.map((block, index) => (
      <Block key={index} text={block} links={links} names={names} />
    ))}
  </div>
);
