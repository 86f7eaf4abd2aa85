import { anyLibraryExamples, seriesExamples } from '../shared/library-examples.ts';

const own = `do we have the film Casablanca
do we have the movie Heat
have we got the Paddington movie
do I own the film Vertigo
is Alien on Jellyfin
is top gun on jellyfin
does Jellyfin have Amelie
search Jellyfin for Rocky
can we watch Ratatouille
can I stream Chinatown from our server
is Fargo in our film library
is Whiplash in my movie collection
do we have any horror films
do we have any comedies to watch
what westerns do we have
which documentaries are in my library
show me our animated movies
list my science fiction films
have we got any thrillers from the 90s
what movies do we have from 1999
do we have any films with Meryl Streep
what movies do we have starring Denzel Washington
which of our films have bill murray in them
do I have any movies directed by Kurosawa
have we got any Hitchcock films
do we have the series Severance
do we have the tv show Bluey
what tv shows do we have
do we have season two of Succession
how many episodes of Columbo do we have
have we got any episodes of Taskmaster
how many films do we have
how many movies are on Jellyfin
how many series are in my library
what's new on Jellyfin
what films were added recently
any new movies in our library
what was added to Jellyfin this week
recently added shows
the latest episodes on our server
what's playing on Jellyfin
what's playing
what is playing right now
is anything playing
who is watching Jellyfin right now
is anyone streaming a film
is anybody watching something
what is being watched right now
what movie are the kids watching
which of our films haven't we watched
unwatched movies in my library`.split('\n');

export const examples = [...own, ...anyLibraryExamples, ...seriesExamples];
