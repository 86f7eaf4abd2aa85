import { anyLibraryExamples, seriesExamples } from '../shared/library-examples.ts';

const own = `do we have the book Middlemarch
do I have the novel Kindred
have we got the ebook of Dracula
do I own the book Sapiens
is Piranesi in Calibre
is catch 22 in calibre
does Calibre have Ulysses
search Calibre for Neuromancer
search my books for gardening
is Circe on my bookshelf
is Hyperion in my ebook library
is Educated in our book collection
do we have Jane Eyre to read
do I have an epub of Walden
do we have any books by Ursula Le Guin
what books do I have by Terry Pratchett
which Agatha Christie novels do we own
have we got any Toni Morrison books
books by kazuo ishiguro in my library
list my books by Iain Banks
show me our Stephen King novels
how many books by Asimov do I have
which Discworld books do we have
what books do I have in the Expanse series
do we have the Wolf Hall trilogy
which books of the Narnia series are in my library
do I have any fantasy books
what history books do we own
do we have any books about sailing
show my poetry ebooks
have I got any crime novels
which of my books are tagged philosophy
how many books do we have
how many ebooks are in Calibre
what books do I own
what's on my bookshelf
what's new in Calibre
what books were added recently
any new ebooks in my library
which books did I add last month
my newest books
the latest novels in our library`.split('\n');

export const examples = [...own, ...anyLibraryExamples, ...seriesExamples];
