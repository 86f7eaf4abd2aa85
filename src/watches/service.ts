import type { Channel } from './delivery/channels.ts';
import type { Remarks } from './delivery/notification.ts';
import type { Outbox } from './delivery/outbox.ts';
import type { ChannelHealth } from './delivery/own-troubles.ts';
import type { WatchEditor } from './editing/editor.ts';
import type { WatchStore } from './storage/store.ts';

export interface WatchesService {
  editor: WatchEditor;
  /** Does what only the passing of time calls for. A server does so each minute. */
  makeRounds(): void;
  store: WatchStore;
  outbox: Outbox;
  channels: Channel[];
  channelHealth: ChannelHealth;
  remarksOn: Remarks;
}
