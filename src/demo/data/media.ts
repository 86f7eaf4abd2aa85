import { DAY } from '../../platform/clock.ts';
import type { SampleEbook } from '../servers/calibre.ts';
import type { SampleVideo } from '../servers/jellyfin.ts';
import type { SampleAlbum } from '../servers/navidrome.ts';

/** Real titles, with descriptions of our own. */
export function sampleVideos(now: number): SampleVideo[] {
  const film = (name: string, year: number, genres: string, people: string, daysAgo: number, overview: string) => ({
    name,
    year,
    genres: genres.split(', '),
    people: people.split(', '),
    addedAt: now - daysAgo * DAY,
    overview,
  });
  const episode = (name: string, season: number, number: number): SampleVideo => ({
    ...film(name, 2018, 'Animation', 'Joe Brumm', 200, ''),
    episode: { series: 'Bluey', season, number },
  });
  return [
    {
      ...film(
        'Dune',
        2021,
        'Science Fiction, Adventure',
        'Timothée Chalamet, Zendaya, Denis Villeneuve',
        90,
        'An heir is sent to a desert planet.',
      ),
      minutes: 155,
    },
    {
      ...film(
        'Arrival',
        2016,
        'Science Fiction, Drama',
        'Amy Adams, Denis Villeneuve',
        2,
        'A linguist learns to talk to visitors.',
      ),
      minutes: 116,
    },
    { ...film('Big', 1988, 'Comedy', 'Tom Hanks', 400, 'A boy wakes up as an adult.'), minutes: 104 },
    {
      ...film('Toy Story 2', 1999, 'Animation, Comedy', 'Tom Hanks, Joan Cusack', 300, 'The toys mount a rescue.'),
      minutes: 92,
    },
    { ...film('Stand by Me', 1986, 'Drama', 'River Phoenix', 5, 'Four boys follow a railway line.'), minutes: 89 },
    {
      ...film(
        'Spider-Man: Into the Spider-Verse',
        2018,
        'Animation, Adventure',
        'Shameik Moore',
        120,
        'Several heroes share one mask.',
      ),
      minutes: 117,
    },
    { ...film('Bluey', 2018, 'Animation', 'Joe Brumm', 200, 'A family of dogs plays games.'), isSeries: true },
    episode('Magic Xylophone', 1, 1),
    episode('Hospital', 1, 2),
    episode('Dance Mode', 2, 1),
  ];
}

export function sampleEbooks(now: number): SampleEbook[] {
  const book = (
    title: string,
    author: string,
    year: number,
    tag: string,
    daysAgo: number,
    series?: [string, number],
  ) => ({
    title,
    authors: [author],
    year,
    tags: [tag],
    addedAt: now - daysAgo * DAY,
    series,
  });
  return [
    {
      ...book('Dune', 'Frank Herbert', 1965, 'Science Fiction', 500, ['Dune Chronicles', 1]),
      comments: '<p>Spice, sand and <b>succession</b>.</p>',
    },
    book('Dune Messiah', 'Frank Herbert', 1969, 'Science Fiction', 499, ['Dune Chronicles', 2]),
    book('The Tombs of Atuan', 'Ursula K. Le Guin', 1971, 'Fantasy', 3, ['Earthsea', 2]),
    book('A Wizard of Earthsea', 'Ursula K. Le Guin', 1968, 'Fantasy', 60, ['Earthsea', 1]),
    book('The Time Machine', 'H. G. Wells', 1895, 'Science Fiction', 700),
    book('War and Peace', 'Leo Tolstoy', 1869, 'Classics', 800),
    book('Les Misérables', 'Victor Hugo', 1862, 'Classics', 801),
  ];
}

export function sampleAlbums(now: number): SampleAlbum[] {
  const album = (name: string, artist: string, year: number, genre: string, daysAgo: number, tracks: string) => ({
    name,
    artist,
    year,
    genre,
    addedAt: now - daysAgo * DAY,
    tracks: tracks.split(', '),
  });
  return [
    album('Kind of Blue', 'Miles Davis', 1959, 'Jazz', 600, 'So What, Freddie Freeloader, Blue in Green'),
    album('Sketches of Spain', 'Miles Davis', 1960, 'Jazz', 4, 'Saeta, Solea'),
    album('Pastel Blues', 'Nina Simone', 1965, 'Jazz', 250, 'Be My Husband, Sinnerman'),
    album('Abbey Road', 'The Beatles', 1969, 'Rock', 900, 'Come Together, Something, Here Comes the Sun'),
  ];
}
