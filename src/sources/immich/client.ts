import * as z from 'zod';
import { type Clock, MINUTE } from '../../platform/clock.ts';
import { Backend, type BackendOptions } from '../../platform/network/backend.ts';
import type { HttpClient, HttpReply } from '../../platform/network/http.ts';
import { ReplyCache } from '../../platform/network/reply-cache.ts';
import { lenientList, orNull } from '../../platform/network/schemas.ts';
import { Problem } from '../../platform/problem.ts';
import {
  firstOf,
  fromPages,
  type Item,
  instant,
  listOrEmpty,
  textOrEmpty,
  type Window,
} from '../shared/collection-model.ts';
import { lacking } from './permissions.ts';

export interface Photo extends Item {
  isVideo: boolean;
  /** The photographer's wall clock, as 2026-01-31T08:05:00. */
  takenAt: string;
  place: string | null;
  people: string[];
  description: string;
  favourite: boolean;
}

export interface PhotoAlbum extends Item {
  photoCount: number;
}

export interface Place {
  field: 'city' | 'state' | 'country';
  name: string;
}

/** The names that a question can hold. `refused` lists the permissions that the key lacks for them. */
export interface Names {
  people: Array<{ id: string; name: string }>;
  albums: PhotoAlbum[];
  places: Place[];
  refused: string[];
}

export interface PhotoFilter {
  from?: number;
  /** Exclusive. */
  to?: number;
  personIds?: string[];
  albumId?: string;
  place?: Place;
  type?: 'IMAGE' | 'VIDEO';
  favourite?: boolean;
  description?: string;
}

const assetSchema = z.object({
  id: z.string(),
  type: z.string(),
  originalFileName: z.string(),
  localDateTime: z.string(),
  createdAt: instant,
  isFavorite: z.boolean().nullish(),
  people: listOrEmpty(z.array(z.object({ name: textOrEmpty }))),
  // Coordinates and file paths are not read, so they cannot leak.
  exifInfo: z.object({ city: textOrEmpty, country: textOrEmpty, description: textOrEmpty }).nullish(),
});
const foundSchema = z.object({ assets: z.object({ items: lenientList(assetSchema), nextPage: orNull(z.unknown()) }) });
const peopleSchema = z.object({ people: lenientList(z.object({ id: z.string(), name: textOrEmpty })) });
const albumsSchema = lenientList(
  z.object({ id: z.string(), albumName: z.string(), assetCount: z.number(), createdAt: instant }),
);
const placesSchema = z.array(z.string().nullable());

function explain({ status, body }: HttpReply): Problem | undefined {
  const permission = status === 403 && /Missing required permission: ([a-zA-Z.]+)/.exec(body.toString())?.[1];
  if (permission) return lacking([permission]);
  if (status !== 400 || !/smart search is not enabled/i.test(body.toString())) return undefined;
  return new Problem(
    'MISCONFIGURED',
    "Immich's smart search is off, so pictures are not searched by what they show.",
    'Turn on machine learning in its settings.',
  );
}

const bodyOf = ({ from, to, personIds, albumId, place, type, favourite, description }: PhotoFilter) => ({
  takenAfter: from === undefined ? undefined : new Date(from).toISOString(),
  takenBefore: to === undefined ? undefined : new Date(to - 1).toISOString(),
  personIds: personIds?.length ? personIds : undefined,
  albumIds: albumId && [albumId],
  ...(place && { [place.field]: place.name }),
  type,
  isFavorite: favourite || undefined,
  description,
  // Version 3 would add the hidden video half of each Live Photo.
  visibility: 'timeline',
});

export class Immich {
  private readonly backend: Backend;
  private readonly known: ReplyCache<Names>;

  constructor(http: HttpClient, clock: Clock, address: BackendOptions, key: string) {
    this.known = new ReplyCache(clock, 2 * MINUTE);
    this.backend = new Backend(http, {
      ...address,
      credentials: 'IMMICH_API_KEY',
      headers: { 'x-api-key': key },
      explain,
    });
  }

  async probe(signal: AbortSignal) {
    // The server's own routes need no key, so only a search tests it.
    await this.photos({}, firstOf(1), signal);
    const versionSchema = z.object({ major: z.number(), minor: z.number(), patch: z.number() });
    const { major, minor, patch } = await this.backend.json('/api/server/version', versionSchema, { signal });
    return { version: `${major}.${minor}.${patch}` };
  }

  /** Latest first. */
  photos(filter: PhotoFilter, window: Window, signal?: AbortSignal) {
    return this.search('metadata', { ...bodyOf(filter), order: 'desc', withPeople: true }, window, signal);
  }

  /** The nearest pictures to some words. Even nonsense has nearest pictures. */
  resembling(query: string, filter: PhotoFilter, window: Window, signal?: AbortSignal) {
    return this.search('smart', { ...bodyOf(filter), query }, window, signal);
  }

  /** A search's own `total` counts one page. Undefined if this key or release cannot count. */
  async count(filter: PhotoFilter, signal?: AbortSignal): Promise<number | undefined> {
    const reply = await this.backend.send('/api/search/statistics', {
      json: bodyOf(filter),
      repeatable: true,
      signal,
      allow: [403, 404],
    });
    return reply.status < 300 ? this.backend.parse(reply, z.object({ total: z.number() })).total : undefined;
  }

  async photo(id: string): Promise<Photo | undefined> {
    // An asset that is gone is a 400.
    const reply = await this.backend.send(`/api/assets/${encodeURIComponent(id)}`, { allow: [400, 404] });
    return reply.status < 300 ? this.toPhoto(this.backend.parse(reply, assetSchema)) : undefined;
  }

  async albums(signal?: AbortSignal): Promise<PhotoAlbum[]> {
    return (await this.backend.json('/api/albums', albumsSchema, { signal })).map(
      ({ id, albumName, assetCount, createdAt }) => ({
        id,
        title: albumName,
        url: `${this.backend.publicUrl}/albums/${id}`,
        addedAt: createdAt,
        photoCount: assetCount,
      }),
    );
  }

  async names(signal?: AbortSignal): Promise<Names> {
    return (await this.known.get('', signal, (shared) => this.loadNames(shared))).value;
  }

  forget(): void {
    this.known.clear();
  }

  private async loadNames(signal: AbortSignal): Promise<Names> {
    const refused: string[] = [];
    const ifAllowed = <T>(permission: string, list: Promise<T[]>) =>
      list.catch((error) => {
        if (!(error instanceof Problem) || error.message !== lacking([permission]).message) throw error;
        refused.push(permission);
        return [];
      });
    const placesOf = async (field: Place['field']) => {
      const names = await this.backend.json('/api/search/suggestions', placesSchema, {
        query: { type: field },
        signal,
      });
      return names.flatMap((name) => (name ? [{ field, name }] : []));
    };
    // Named people come first, so one page holds them.
    const everyone = this.backend.json('/api/people', peopleSchema, { query: { size: 1000 }, signal });
    const [people, albums, ...places] = await Promise.all([
      ifAllowed(
        'person.read',
        everyone.then((reply) => reply.people.filter(({ name }) => name)),
      ),
      ifAllowed('album.read', this.albums(signal)),
      placesOf('city'),
      placesOf('state'),
      placesOf('country'),
    ]);
    return { people, albums, places: places.flat(), refused: refused.sort() };
  }

  private search(route: string, body: object, window: Window, signal?: AbortSignal) {
    return fromPages(window, async (page) => {
      const json = { ...body, page, size: window.size, withExif: true };
      const { assets } = await this.backend.json(`/api/search/${route}`, foundSchema, {
        json,
        signal,
        repeatable: true,
      });
      return { items: assets.items.map((asset) => this.toPhoto(asset)), more: assets.nextPage !== null };
    });
  }

  private toPhoto({ exifInfo: exif, ...asset }: z.infer<typeof assetSchema>): Photo {
    return {
      id: asset.id,
      title: asset.originalFileName,
      url: `${this.backend.publicUrl}/photos/${asset.id}`,
      addedAt: asset.createdAt,
      isVideo: asset.type === 'VIDEO',
      // It ends in Z, but it is not UTC.
      takenAt: asset.localDateTime.slice(0, 19),
      place: [exif?.city, exif?.country].filter(Boolean).join(', ') || null,
      people: asset.people.map(({ name }) => name).filter(Boolean),
      description: exif?.description ?? '',
      favourite: !!asset.isFavorite,
    };
  }
}
