import {
  BatteryLow,
  BatteryWarning,
  BellOff,
  BellRing,
  DoorOpen,
  Droplets,
  Flame,
  HardDrive,
  type IconNode,
  LockOpen,
  ServerCrash,
  ShieldAlert,
  Siren,
  Unplug,
} from 'lucide';
import { useRef } from 'preact/hooks';
import {
  DashboardConcernsDocument,
  type DashboardConcernsQuery,
  DashboardWatchesDocument,
  type DashboardWatchesQuery,
} from '../../../generated/operations.ts';
import { capitalised, lasted } from '../format.ts';
import { type Loaded, useQuery } from '../graph/hooks.ts';
import { access, type Trouble } from '../graph/http.ts';
import { useSources } from '../graph/session.ts';
import { useStore } from '../store.ts';
import { pageOf } from '../thing/link.tsx';
import { useFirst } from '../ui/controls.tsx';
import { Icon } from '../ui/icon.tsx';
import { OutLink } from '../ui/link.tsx';
import { Meta, Panel } from '../ui/panel.tsx';
import { Notice, Skeleton, TONE_ICONS, type Tone } from '../ui/status.tsx';
import { Ago } from '../ui/time.tsx';

interface Concern {
  key: string;
  tone: Tone;
  icon: IconNode;
  name: string;
  state: string;
  since: string | null;
  detail?: string | null;
  url?: string | null;
  /** Its own page here, which comes before `url`. */
  page?: string;
  /** Its source is failing, so this is only the last that was known. */
  stale: boolean;
}

const URGENCY: Tone[] = ['bad', 'warn', 'idle'];
const SEVERITY_TONES = { CRITICAL: 'bad', WARNING: 'warn', NOTICE: 'idle' } as const;
/** Any other kind gets the icon of its tone. */
const ICONS: Record<string, IconNode> = {
  SMOKE: Flame,
  WET: Droplets,
  ALARM: Siren,
  JAMMED: LockOpen,
  UNLOCKED: LockOpen,
  OPEN: DoorOpen,
  UNREACHABLE: Unplug,
  LOW_BATTERY: BatteryLow,
  ON_BATTERY: BatteryWarning,
  DISK_FULL: HardDrive,
  CERTIFICATE: ShieldAlert,
  DOWN: ServerCrash,
  PENDING: ServerCrash,
  NO_DATA: ServerCrash,
};

type Reported = DashboardConcernsQuery['attention'][number];

const isUnheard = ({ kind }: Reported) => kind === 'UNHEARD';

const ofReported = (
  { source, kind, severity, summary, name, state, since, url, subject }: Reported,
  stale: boolean,
): Concern => ({
  key: `${source} ${kind} ${name} ${url}`,
  tone: SEVERITY_TONES[severity],
  icon: ICONS[kind] ?? TONE_ICONS[SEVERITY_TONES[severity]],
  state: capitalised(state),
  detail: summary,
  name,
  since,
  url,
  page: pageOf(subject),
  stale,
});

/** A source that stops answering keeps its last concerns: the smoke may be why it stopped. */
function useConcerns({ data, trouble }: Loaded<DashboardConcernsQuery>): Concern[] {
  const last = useRef<Reported[]>([]);
  const all = data?.attention ?? [];
  const fresh = all.filter((each) => !isUnheard(each));
  const isSilent = (name: string) =>
    all.some(({ source }) => source === name) && !fresh.some(({ source }) => source === name);
  const kept = last.current.filter(({ source }) => isSilent(source));
  last.current = [...fresh, ...kept];
  return [...fresh.map((each) => ofReported(each, !!trouble)), ...kept.map((each) => ofReported(each, true))];
}

const ofWatches = ({ data, trouble }: Loaded<DashboardWatchesQuery>): Concern[] =>
  (data?.watches ?? [])
    .filter(({ status }) => status === 'FIRING' || status === 'UNKNOWN')
    .map(({ id, condition, status, since, reason, about }) => ({
      key: `watch ${id}`,
      tone: status === 'FIRING' ? 'warn' : 'idle',
      icon: status === 'FIRING' ? BellRing : BellOff,
      name: `Watch: ${condition}`,
      state: status === 'FIRING' ? 'Firing' : 'Cannot tell',
      detail: reason,
      page: about.length === 1 ? pageOf(about[0]) : undefined,
      since,
      stale: !!trouble,
    }));

const ConcernTile = ({
  concern: { tone, icon, name, state, since, detail, url, page, stale },
}: {
  concern: Concern;
}) => (
  <li class={`card concern arrives ${tone} ${stale ? 'stale' : ''}`} title={detail ?? name}>
    <span class="mark">
      <Icon of={icon} />
    </span>
    <div class="grow">
      <p class="title">{page ? <a href={page}>{name}</a> : <OutLink url={url}>{name}</OutLink>}</p>
      <Meta>
        <span>
          <span class="state">{state}</span> {stale ? 'when last read' : since && <Ago at={since} worded={lasted} />}
        </span>
      </Meta>
    </div>
  </li>
);

/** It says that all is well only when every source that it relies on has just answered. */
export function Attention() {
  const { labelOf } = useSources();
  const lost = useStore(access) === 'lost';
  const home = useQuery(DashboardConcernsDocument, {}, { live: true });
  const watches = useQuery(DashboardWatchesDocument, {}, { live: true });
  const concerns = [...useConcerns(home), ...ofWatches(watches)].sort(
    (a, b) => URGENCY.indexOf(a.tone) - URGENCY.indexOf(b.tone),
  );
  const [shown, more] = useFirst(concerns, 10);

  const unheard = (home.data?.attention ?? []).filter(isUnheard);
  const gaps: Array<{ of: string; trouble?: Trouble; at?: number }> = [
    { of: 'the home', ...home },
    ...unheard.map(({ name, summary, fix }) => ({
      of: name,
      trouble: { message: `${summary}.`, fix: fix ?? undefined },
    })),
    { of: 'your watches', ...watches },
  ].filter(({ trouble }) => trouble);
  const checked = [
    ...(home.data?.attentionSources ?? []).map(labelOf),
    ...(watches.data?.watches.length ? ['your watches'] : []),
  ];
  const settled = [home, watches].every(({ data, trouble }) => data || trouble);
  const allWell = settled && concerns.length === 0 && gaps.length === 0;
  if ((allWell && checked.length === 0) || (lost && concerns.length === 0)) return null;

  return (
    <Panel title="Needs attention" bare>
      {gaps.map(
        ({ of, trouble, at }) =>
          trouble &&
          !lost && (
            <Notice key={of} tone="warn" trouble={{ ...trouble, message: `Cannot check ${of}. ${trouble.message}` }}>
              {at && (
                <Meta>
                  <span>
                    What is shown of {of} was last read <Ago at={at} />.
                  </span>
                </Meta>
              )}
            </Notice>
          ),
      )}
      {shown.length > 0 && (
        <ul class="concerns">
          {shown.map((concern) => (
            <ConcernTile key={concern.key} concern={concern} />
          ))}
        </ul>
      )}
      {more}
      {!settled && shown.length === 0 && <Skeleton rows={2} />}
      {allWell && (
        <div class="card concern good">
          <span class="mark">
            <Icon of={TONE_ICONS.good} />
          </span>
          <div>
            <p class="title">Nothing needs attention</p>
            <Meta>Checked {new Intl.ListFormat('en-GB').format(checked)}</Meta>
          </div>
        </div>
      )}
    </Panel>
  );
}
