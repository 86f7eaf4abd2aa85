import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, it, vi } from 'vitest';
import { startCollection } from './support.ts';

const { REAL_NAVIDROME_URL: url, REAL_NAVIDROME_MUSIC: music } = process.env;
const { REAL_NAVIDROME_USERNAME: u, REAL_NAVIDROME_PASSWORD: p } = process.env;

/** Artist, album, track and edition. */
const ALBUMS = [
  ['Led Zeppelin', 'Led Zeppelin II', 'Whole Lotta Love'],
  ['Maroon 5', 'Songs About Jane', 'This Love'],
  ['The Beatles', 'Abbey Road', 'Come Together', 'Japanese pressing'],
  ['AC/DC', 'Back in Black', 'Hells Bells'],
  ['Björk', 'Début', 'Human Behaviour'],
  ["Guns N' Roses", 'Appetite for Destruction', "Sweet Child O' Mine"],
  ['Simon & Garfunkel', 'Bookends', 'Mrs. Robinson'],
  ['R.E.M.', 'Out of Time', 'Losing My Religion'],
  ['Adele', '21', "Don't You Remember"],
];

/** A minute of silent MP3 under an ID3v2.4 tag. */
function trackFile([artist, album, title, edition]) {
  const sized = (body) => Buffer.concat([Buffer.from([0, 0, body.length >> 7, body.length & 127]), body]);
  const frame = ([id, text]) => {
    const body = sized(Buffer.from(`\x03${text}`));
    return Buffer.concat([Buffer.from(id), body.subarray(0, 4), Buffer.alloc(2), body.subarray(4)]);
  };
  const tags = {
    TPE1: artist,
    TALB: album,
    TIT2: title,
    TCON: 'Rock',
    ...(edition && { TXXX: `ALBUMVERSION\0${edition}` }),
  };
  const silence = Buffer.concat([Buffer.from([0xff, 0xfb, 0x10, 0xc0]), Buffer.alloc(100)]);
  return Buffer.concat([
    Buffer.from('ID3\x04\0\0'),
    sized(Buffer.concat(Object.entries(tags).map(frame))),
    ...Array(2300).fill(silence),
  ]);
}

async function call(method, parameters) {
  const query = new URLSearchParams({ u, p, v: '1.16.1', c: 'Kitchen', f: 'json', ...parameters });
  const reply = (await (await fetch(`${url}/rest/${method}?${query}`)).json())['subsonic-response'];
  if (reply.error) throw new Error(`${method}: ${reply.error.message}`);
  return reply;
}

describe.skipIf(!url)('a running Navidrome with an empty music folder', () => {
  let folder;
  const start = () =>
    startCollection('navidrome', { NAVIDROME_URL: url, NAVIDROME_USERNAME: u, NAVIDROME_PASSWORD: p });

  beforeAll(async () => {
    folder = mkdtempSync(join(music, 'hearthgraph-'));
    for (const [number, album] of ALBUMS.entries()) {
      mkdirSync(join(folder, `${number}`));
      writeFileSync(join(folder, `${number}`, 'track.mp3'), trackFile(album));
    }
    await call('startScan');
    const scanned = async () => {
      const { scanning, count } = (await call('getScanStatus')).scanStatus;
      return !scanning && count;
    };
    await vi.waitUntil(async () => (await scanned()) === ALBUMS.length, { interval: 500, timeout: 100_000 });
  }, 120_000);
  afterAll(() => rmSync(folder, { recursive: true }));

  it('finds music as it is spoken', async () => {
    await (await start()).answers([
      ['do we have Led Zeppelin 2', 'Yes, Navidrome has the album Led Zeppelin II'],
      ['do we have Led Zeppelin 3', 'No, '],
      ['any music by Maroon Five', 'Yes, Navidrome has 1 album by Maroon 5'],
      ['do we have Abbey Road', 'Yes, Navidrome has the album Abbey Road (Japanese pressing)'],
      ['what tracks are on our copy of Abbey Road', 'Navidrome has 1 track on Abbey Road'],
      ['any albums by ACDC', 'Yes, Navidrome has 1 album by AC/DC'],
      ['any albums by AC/DC', 'Yes, Navidrome has 1 album by AC/DC'],
      ['any albums by REM', 'Yes, Navidrome has 1 album by R.E.M.'],
      ['any albums by R.E.M.', 'Yes, Navidrome has 1 album by R.E.M.'],
      ['do we have Debut by Bjork', 'Yes, Navidrome has the album Début'],
      ['any albums by Guns n Roses', "Yes, Navidrome has 1 album by Guns N' Roses"],
      ['any albums by Simon and Garfunkel', 'Yes, Navidrome has 1 album by Simon & Garfunkel'],
      ['do we have the song dont you remember', "Yes, Navidrome has the track Don't You Remember"],
      ["do we have the song Hell's Bells", 'Yes, Navidrome has the track Hells Bells'],
      ['do we have the album 21', 'Yes, Navidrome has the album 21'],
      ['do we have any rock albums', 'Yes, Navidrome has 9 rock albums'],
      ['how many artists do we have', 'Navidrome has 9 artists.'],
    ]);
  });

  it('tells playing from paused', async () => {
    const lab = await start();
    const [{ id }] = (await lab.data('{ tracks(query: "bells") { nodes { id } } }')).tracks.nodes;
    for (const [state, opening] of [
      ['playing', `On Navidrome, ${u} is listening to Hells Bells`],
      ['paused', `On Navidrome, ${u} has paused Hells Bells`],
      ['stopped', 'Nothing is playing'],
    ]) {
      await call('reportPlayback', { mediaId: id, mediaType: 'song', positionMs: '1000', state });
      await lab.answers([['what song is playing', opening]]);
    }
  });
});
