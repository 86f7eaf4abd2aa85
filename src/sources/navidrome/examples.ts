import { anyLibraryExamples } from '../shared/library-examples.ts';

const own = `do we have the album Rumours
do I have the album Blue Lines
have we got the record Graceland
do I own the cd Homogenic
do we have the song Jolene
do I have the track Teardrop
have we got the song heroes by david bowie
is Nevermind on Navidrome
is hounds of love in navidrome
does Navidrome have Portishead
search Navidrome for Coltrane
search my music for Vivaldi
is Discovery in my music library
is Radiohead in our music collection
do we have Tapestry to listen to
do we have any music by Joni Mitchell
what albums do I have by Stevie Wonder
which Beatles albums do we own
have we got any Kraftwerk records
what songs do we have by Aretha Franklin
list my albums by Bjork
show me our Dolly Parton tracks
songs by the cure in my library
how many albums by Prince do I have
do I have the band Low in my library
which artists are in my music library
what tracks are on my copy of Revolver
do we have any jazz albums
what classical music do we have
show my hip hop records
have I got any reggae music
how many albums do we have
how many songs are in my library
how many artists are on Navidrome
what music do we have
what's new on Navidrome
what albums were added recently
any new music in our library
which albums did I add last week
my newest albums
what's playing on Navidrome
what's playing
what is playing right now
is anything playing
who is listening to music right now
is anyone listening to anything
what song is playing on our music server`.split('\n');

export const examples = [...own, ...anyLibraryExamples];
