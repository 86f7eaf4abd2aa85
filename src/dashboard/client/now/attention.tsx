import {
  BatteryLow,
  BellOff,
  BellRing,
  DoorOpen,
  Droplets,
  Flame,
  type IconNode,
  LockOpen,
  ServerCrash,
  Siren,
  Unplug,
} from 'lucide';
import {
  DashboardConcernsDocument,
  type DashboardConcernsQuery,
  type DashboardServicesQuery,
  DashboardWatchesDocument,
  type DashboardWatchesQuery,
  type HomeConcernKind,
} from '../../../generated/operations.ts';
import { capitalised, lasted } from '../format.ts';
import { type Loaded, useQuery } from '../graph/hooks.ts';
import { access } from '../graph/http.ts';
import { useSources } from '../graph/session.ts';
import { useStore } from '../store.ts';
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
  /** Its source is failing, so this is only the last that was known. */
  stale: boolean;
}

const URGENCY: Tone[] = ['bad', 'warn', 'idle'];
const SEVERITY_TONES = { CRITICAL: 'bad', WARNING: 'warn', NOTICE: 'idle' } as const;
const SERVICE_CONCERNS: Record<string, [Tone, string]> = {
  DOWN: ['bad', 'Down'],
  PENDING: ['warn', 'Pending'],
  NO_DATA: ['idle', 'No recent check'],
};
const HOUSE_ICONS: Record<HomeConcernKind, IconNode> = {
  SMOKE: Flame,
  WET: Droplets,
  ALARM: Siren,
  JAMMED: LockOpen,
  UNLOCKED: LockOpen,
  OPEN: DoorOpen,
  PROBLEM: TONE_ICONS.warn,
  UNREACHABLE: Unplug,
  LOW_BATTERY: BatteryLow,
};

const ofHouse = ({ data, trouble }: Loaded<DashboardConcernsQuery>): Concern[] =>
  (data?.homeAttention ?? []).map(({ kind, severity, since, entity: { id, name, display, url } }) => ({
    key: `${kind} ${id}`,
    tone: SEVERITY_TONES[severity],
    icon: HOUSE_ICONS[kind],
    state: kind === 'LOW_BATTERY' && display !== 'low' ? `Low: ${display}` : capitalised(display),
    name,
    since,
    url,
    stale: !!trouble,
  }));

const ofServices = ({ data, trouble }: Loaded<DashboardServicesQuery>): Concern[] =>
  (data?.monitors ?? []).flatMap(({ id, name, status, since, reason, url }) => {
    const [tone, state] = SERVICE_CONCERNS[status] ?? [];
    return tone && state
      ? { key: `monitor ${id}`, tone, icon: ServerCrash, name, state, since, detail: reason, url, stale: !!trouble }
      : [];
  });

const ofWatches = ({ data, trouble }: Loaded<DashboardWatchesQuery>): Concern[] =>
  (data?.watches ?? [])
    .filter(({ status }) => status === 'FIRING' || status === 'UNKNOWN')
    .map(({ id, condition, status, since, reason }) => ({
      key: `watch ${id}`,
      tone: status === 'FIRING' ? 'warn' : 'idle',
      icon: status === 'FIRING' ? BellRing : BellOff,
      name: `Watch: ${condition}`,
      state: status === 'FIRING' ? 'Firing' : 'Cannot tell',
      detail: reason,
      since,
      stale: !!trouble,
    }));

const ConcernTile = ({ concern: { tone, icon, name, state, since, detail, url, stale } }: { concern: Concern }) => (
  <li class={`card concern arrives ${tone} ${stale ? 'stale' : ''}`} title={detail ?? name}>
    <span class="mark">
      <Icon of={icon} />
    </span>
    <div class="grow">
      <p class="title">
        <OutLink url={url}>{name}</OutLink>
      </p>
      <Meta>
        <span>
          <span class="state">{state}</span> {stale ? 'when last read' : since && <Ago at={since} worded={lasted} />}
        </span>
      </Meta>
    </div>
  </li>
);

/** It says that all is well only when everything that it relies on has just answered. */
export function Attention({ services }: { services: Loaded<DashboardServicesQuery> }) {
  const { has } = useSources();
  const lost = useStore(access) === 'lost';
  const house = useQuery(DashboardConcernsDocument, {}, { live: 'ha', skip: !has('ha') });
  const watches = useQuery(DashboardWatchesDocument, {}, { live: true });
  const checks = [
    ...(has('ha') ? [{ of: 'the house', ...house }] : []),
    ...(has('uptime') ? [{ of: 'your services', ...services }] : []),
    ...(watches.trouble || watches.data?.watches.length ? [{ of: 'your watches', ...watches }] : []),
  ];
  const concerns = [...ofHouse(house), ...ofServices(services), ...ofWatches(watches)].sort(
    (a, b) => URGENCY.indexOf(a.tone) - URGENCY.indexOf(b.tone),
  );
  const [shown, more] = useFirst(concerns, 10);
  if (checks.length === 0 || (lost && concerns.length === 0)) return null;

  const settled = [...checks, watches].every(({ data, trouble }) => data || trouble);
  const allWell = settled && concerns.length === 0 && !checks.some(({ trouble }) => trouble);
  return (
    <Panel title="Needs attention" bare>
      {checks.map(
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
            <Meta>Checked {new Intl.ListFormat('en-GB').format(checks.map(({ of }) => of))}</Meta>
          </div>
        </div>
      )}
    </Panel>
  );
}
