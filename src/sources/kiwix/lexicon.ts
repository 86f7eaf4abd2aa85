import { STOP_WORDS, stem, words } from '../../platform/text/words.ts';

const setOf = (list: string) => new Set(words(list));

/** The words that frame a question, by ISO 639-3 code. They also show which language it is in. */
export const FUNCTION_WORDS: Record<string, ReadonlySet<string>> = {
  eng: new Set([
    ...STOP_WORDS,
    ...setOf('many might must may whether within upon among along explain describe define'),
  ]),
  fra: setOf(`le la les un une des du de est sont était qui que quoi quel quelle quels quelles où quand comment pourquoi
    combien qu'est ce c'est et en au aux dans pour sur par il elle a été`),
  deu: setOf(`der die das den dem des ein eine einer ist sind war was wer wie wo wann warum welche welcher welches viele
    und von im in zu für mit hat wurde wird`),
  spa: setOf('el la los las un una es son fue era qué quién cuál cuándo dónde cómo cuántos por de del en y para se'),
  ita: setOf("il lo la gli le un una è sono era che chi cosa cos'è quale quando dove come perché di del della in per"),
  por: setOf('o a os as um uma é são foi era que quem qual quando onde como por de do da em no na para'),
  nld: setOf('de het een is zijn was wat wie waar wanneer hoe waarom welke van in en voor met'),
  rus: setOf('что кто такое такой такая это где когда как почему какой какая сколько был была в на и с из для'),
  bel: setOf('што хто такое такі гэта дзе калі як чаму які колькі быў у ў на і з для'),
  zho: setOf('什么 是 的 谁 哪里 吗 了 在 为什么 怎么 多少'),
  jpn: setOf('は が の を に と とは 何 です か 誰 どこ いつ'),
};

/** An article often words these differently from the question, so they count for little and are dropped first. */
const EVERYDAY = new Set(
  words(`name call type kind sort example term word mean meaning use make take go come become happen occur cause lead
  begin start end find consider believe think say state refer describe know include involve contain consist locate base
  need want try help allow keep put set see look work play hold win write bear die live build create invent discover found
  direct sing compose publish release serve receive provide give get do have time year day date number amount
  percentage percent part place thing way reason purpose result people person group one two first last new old long
  large big small tall high far often main other another same different difference besides well best good like also
  only ever still now currently usually typically generally mainly originally actually really according around over
  under between against out up down off since until without per else able likely common famous`).map(stem),
);

/** Forms that a stemmer does not bring together. The first of each row stands for the rest. */
const FORMS = new Map(
  `win won winner,write wrote written writer author songwriter,bear born birth birthday birthplace,die died dies death dead dying,
  lead led leader,make made,take took taken,give gave given,begin began begun,become became,build built,sing sang sung singer,
  hold held,lose lost loss,sell sold,buy bought,teach taught,think thought,say said,see saw seen,go went gone,come came,
  grow grew grown,run ran,fight fought,speak spoke spoken,choose chose chosen,leave left,meet met,pay paid,send sent,
  fall fell fallen,rise rose risen,throw threw thrown,draw drew drawn,know knew known,bring brought,keep kept,spend spent,
  child children,man men,woman women,tall height,old age aged,marry married spouse wife husband,direct director,
  invent inventor,found founder,discover discovery,large largest,big biggest,high highest,use used`
    .split(',')
    .map(words)
    .flatMap(([first = '', ...others]) => others.map((other) => [other, stem(first)] as const)),
);

export const rootOf = (word: string): string => FORMS.get(word) ?? stem(word);

export const isEveryday = (word: string) => EVERYDAY.has(rootOf(word));

const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]/u;
let segmenter: Intl.Segmenter | undefined;

/** Words, also in scripts that put no space between them. */
export function tokens(text: string): string[] {
  if (!UNSPACED.test(text)) return words(text);
  segmenter ??= new Intl.Segmenter('und', { granularity: 'word' });
  // The segmenter's time grows with the square of its input.
  const runs = text.match(/[^\s。，、]{1,100}/gu) ?? [];
  return words(runs.flatMap((run) => Array.from(segmenter?.segment(run) ?? [], ({ segment }) => segment)).join(' '));
}

export const rootsOf = (text: string) =>
  tokens(text)
    .filter((word) => !STOP_WORDS.has(word) || word.length === 1)
    .map(rootOf);

/** The language whose function words the text uses most. English wins a tie, and text with none has no language. */
export function languageOf(said: string[]): string | undefined {
  const counts = Object.entries(FUNCTION_WORDS).map(([language, known]) => ({
    language,
    count: said.filter((word) => known.has(word)).length,
  }));
  const [best] = counts.sort((a, b) => b.count - a.count);
  // One foreign word is more often part of a name: "Las Vegas", "Die Hard".
  const enough = best?.language === 'eng' || /[^a-z\d']/.test(said.join('')) ? 1 : 2;
  return best && best.count >= enough ? best.language : undefined;
}

/** Two roots that are probably one word: another ending, or a typo of one letter. */
export function areAlike(a: string, b: string): boolean {
  const shorter = Math.min(a.length, b.length);
  if (shorter < 4 || a[0] !== b[0] || /\d/.test(a)) return false;
  let head = 0;
  while (head < shorter && a[head] === b[head]) head++;
  const longer = Math.max(a.length, b.length);
  if (head === shorter ? longer - shorter <= shorter - 2 : head >= 5 && head >= shorter - 2) return true;
  let tail = 0;
  while (head + tail < shorter && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return shorter >= 6 && longer - head - tail <= 1;
}
