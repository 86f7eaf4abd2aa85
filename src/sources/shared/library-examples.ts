/** A series may be of books or for television, so both libraries are asked. */
export const seriesExamples = `do we have the Outlander series
do we have the whole Foundation series
do we have the complete Poldark series
do I have the entire Sharpe series
have we got the full Wheel of Time series
do we own the Bridgerton series
do we have the Millennium trilogy
have we got the whole Hunger Games trilogy`.split('\n');

/** Questions that name a title but not its kind. The libraries share them, so that all of them are asked. */
export const anyLibraryExamples = `do we have Rebecca
do we have The Hobbit
do we have Atonement
do we have Purple Rain
do we have Wuthering Heights
do we have Trainspotting
do we have Jurassic Park
do we have Matilda
do we have Fight Club
do we have the shining
do we have hamilton
do we have Little Women
do we have Cloud Atlas
do I have Persuasion
do i have american gods
do I own Watchmen
do we own The Martian
do we own a copy of Emma
do I have a copy of Solaris
have we got Oliver Twist
have we got gone girl
have I got High Fidelity
do we have the last emperor
do we have the new Macbeth
do we have the latest Dracula
do we have a live version of Hallelujah
do we have either Rebecca or Matilda
do we already have Annihilation
do we still have Coraline
is Neverwhere in my library
is Frankenstein in our library
is the colour purple in our collection
is Stardust in my collection
check if we have Moby Dick
search my library for Ivanhoe
find Beloved in my library
what's new in the library
what was added to our library this week
anything new in my collection`.split('\n');
