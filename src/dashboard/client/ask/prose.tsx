import { OutLink } from '../ui/link.tsx';

const BOLD_OR_ADDRESS = /(\*\*[^*\n]+\*\*|https?:\/\/[^\s<>"]*[^\s<>".,;:!?])/;

const Line = ({ text }: { text: string }) => (
  <>
    {text.split(BOLD_OR_ADDRESS).map((part, index) => {
      if (index % 2 === 0) return part;
      if (part.startsWith('**')) return <strong key={index}>{part.slice(2, -2)}</strong>;
      return (
        <OutLink key={index} url={part}>
          {part}
        </OutLink>
      );
    })}
  </>
);

function Block({ text }: { text: string }) {
  if (text === '---') return <hr />;
  if (text.startsWith('```')) return <pre>{text.replace(/^```.*\n?|\n?```$/g, '')}</pre>;
  if (/^#+ /.test(text)) return <h3>{text.replace(/^#+ /, '')}</h3>;
  if (!text.startsWith('- '))
    return (
      <p>
        <Line text={text} />
      </p>
    );
  return (
    <ul>
      {text
        .slice(2)
        .split('\n- ')
        .map((item, index) => (
          <li key={index}>
            <Line text={item} />
          </li>
        ))}
    </ul>
  );
}

/** A fenced block, a heading, a list, or a run of other lines. */
const BLOCK = /^```[\s\S]*?^```$|^#+ .*|^- .*(?:\n(?:- | {2}).*)*|^.+(?:\n(?!- |#+ |```).+)*/gm;

/** An answer's light Markdown as elements. Nothing is ever parsed as HTML, so markup in it stays text. */
export const Prose = ({ text }: { text: string }) => (
  <div class="prose">
    {text.match(BLOCK)?.map((block, index) => (
      <Block key={index} text={block} />
    ))}
  </div>
);
