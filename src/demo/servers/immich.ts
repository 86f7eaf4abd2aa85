import { type Asked, type Served, StandIn } from '../stand-in.ts';
import { distinct, holds, iso, uuidOf, windowOf } from './tables.ts';

export interface SamplePhoto {
  takenAt: number;
  city: string;
  country: string;
  people: string[];
  /** What smart search sees in it. */
  shows: string;
  album?: string;
  description?: string;
  isVideo?: boolean;
  favourite?: boolean;
  /** The video half of a Live Photo. */
  hidden?: boolean;
  /** Someone else put it in a shared album. */
  foreign?: boolean;
}

interface Search {
  query?: string;
  takenAfter?: string;
  takenBefore?: string;
  city?: string;
  country?: string;
  personIds?: string[];
  albumIds?: string[];
  type?: string;
  isFavorite?: boolean;
  description?: string;
  visibility?: string;
  page?: number;
  size?: number;
}

const PERMISSIONS: Record<string, string> = {
  '/api/people': 'person.read',
  '/api/albums': 'album.read',
  '/api/search/statistics': 'asset.statistics',
};

/** Immich, whose keys have permissions, and whose smart search always finds something. */
export class ImmichStandIn extends StandIn {
  readonly key = 'sample-immich-key';
  withheld: string[] = [];
  smartSearch = true;

  constructor(public photos: SamplePhoto[]) {
    super((asked) => this.route(asked));
  }

  private get people() {
    return distinct(this.photos.flatMap(({ people }) => people));
  }

  private get albums() {
    return distinct(this.photos.map(({ album }) => album));
  }

  private route({ path, query, headers, body }: Asked): Served {
    if (path === '/api/server/version') return { body: { major: 3, minor: 0, patch: 3 } };
    if (headers['x-api-key'] !== this.key) return { status: 401, body: { message: 'Invalid API key' } };
    const permission = PERMISSIONS[path] ?? 'asset.read';
    if (this.withheld.includes(permission))
      return { status: 403, body: { message: `Missing required permission: ${permission}` } };
    switch (path) {
      case '/api/people':
        return { body: { people: [...this.people, ''].map((name, index) => ({ id: uuidOf(index), name })) } };
      case '/api/albums':
        return { body: this.albums.map((name, index) => this.toAlbum(name, index)) };
      case '/api/search/suggestions':
        return { body: distinct(this.photos.map((photo) => photo[query.get('type') as 'city'])) };
      case '/api/search/statistics':
        return { body: { total: this.matching(JSON.parse(body)).filter(({ foreign }) => !foreign).length } };
      case '/api/search/smart':
        return this.smartSearch
          ? this.search(JSON.parse(body))
          : { status: 400, body: { message: 'Smart search is not enabled' } };
      case '/api/search/metadata':
        return this.search(JSON.parse(body));
    }
    const asset = this.photos.map((photo) => this.toAsset(photo)).find(({ id }) => path === `/api/assets/${id}`);
    return asset ? { body: asset } : { status: 400, body: { message: 'Not found or no asset.read access' } };
  }

  private matching(search: Search): SamplePhoto[] {
    const { takenAfter = '', takenBefore = '9', personIds = [], albumIds = [] } = search;
    return this.photos.filter((photo) => {
      const { type, isFavorite, fileCreatedAt, exifInfo } = this.toAsset(photo);
      const equal = Object.entries({ type, isFavorite, city: photo.city, country: photo.country });
      return (
        !(photo.hidden && search.visibility === 'timeline') &&
        (!photo.foreign || albumIds.length > 0) &&
        fileCreatedAt >= takenAfter &&
        fileCreatedAt <= takenBefore &&
        equal.every(([name, value]) => (search[name as keyof Search] ?? value) === value) &&
        holds(exifInfo.description, search.description) &&
        personIds.every((id) => photo.people.some((name) => id === uuidOf(this.people.indexOf(name)))) &&
        albumIds.every((id) => id === uuidOf(this.albums.indexOf(photo.album ?? '')))
      );
    });
  }

  private search(search: Search): Served {
    const { query = '', page = 1, size = 250 } = search;
    const likeness = ({ shows }: SamplePhoto) => query.split(' ').filter((word) => holds(shows, word)).length;
    const found = this.matching(search).sort((a, b) => likeness(b) - likeness(a) || b.takenAt - a.takenAt);
    const items = windowOf(found, (page - 1) * size, size).map((photo) => this.toAsset(photo));
    const nextPage = page * size < found.length ? String(page + 1) : null;
    return { body: { assets: { items, count: items.length, total: items.length, nextPage }, albums: { items: [] } } };
  }

  private toAlbum(albumName: string, index: number) {
    const times = this.photos.filter(({ album }) => album === albumName).map(({ takenAt }) => takenAt);
    return { id: uuidOf(index), albumName, assetCount: times.length, createdAt: iso(Math.max(...times)) };
  }

  private toAsset(photo: SamplePhoto) {
    const number = this.photos.indexOf(photo) + 1;
    const { city, country, description = '' } = photo;
    return {
      id: uuidOf(number),
      type: photo.isVideo ? 'VIDEO' : 'IMAGE',
      originalFileName: `IMG_${1000 + number}.${photo.isVideo ? 'mp4' : 'jpg'}`,
      originalPath: `/srv/photos/${number}`,
      fileCreatedAt: iso(photo.takenAt),
      localDateTime: iso(photo.takenAt),
      isFavorite: !!photo.favourite,
      people: photo.people.map((name) => ({ name })),
      exifInfo: { city, country, description, latitude: 38.7223, longitude: -9.1393 },
    };
  }
}
