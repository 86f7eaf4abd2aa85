/** Text from backends must not reach a terminal as control sequences. */
export const printable = (text: string) => text.replace(/[^\P{Cc}\n\t]/gu, '');

export const print = (text: string) => console.log(printable(text));
