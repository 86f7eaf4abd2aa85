interface BarsProps {
  /** What the plot shows, for those who cannot see it. */
  label: string;
  bars: { value: number; title: string }[];
  /** Spread evenly beneath the bars. */
  axis: string[];
}

export function Bars({ label, bars, axis }: BarsProps) {
  const tallest = Math.max(1, ...bars.map(({ value }) => value));
  return (
    <figure class="bars">
      <div role="img" aria-label={label}>
        {bars.map(({ value, title }, index) => (
          <i key={index} title={title} style={{ height: `${(100 * value) / tallest}%` }} />
        ))}
      </div>
      <figcaption>
        {axis.map((mark) => (
          <span key={mark}>{mark}</span>
        ))}
      </figcaption>
    </figure>
  );
}
