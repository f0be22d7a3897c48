// Text as it is compared: neither case nor accents matter, nor how a file system stored the accents.

/** Letters that Unicode does not take apart into a plain one and an accent. */
const PLAIN_LETTERS: Record<string, string> = {
  ł: 'l',
  ø: 'o',
  đ: 'd',
  ð: 'd',
  ħ: 'h',
  ı: 'i',
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  þ: 'th',
  ς: 'σ',
  '’': "'",
};
const ODD_LETTER = new RegExp(`[${Object.keys(PLAIN_LETTERS).join('')}]`, 'g');
/** Accents, the optional vowels of Hebrew and Arabic, and characters that draw nothing. */
const UNSEEN = /[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]|\p{Default_Ignorable_Code_Point}/gu;

/** Scripts without spaces count each character as a word, so that any run of them is found. */
const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}';
const WORD = new RegExp(
  `[${UNSPACED}\\p{Extended_Pictographic}]\\p{M}*|\\p{N}+|(?:(?![${UNSPACED}])[\\p{L}\\p{M}])+`,
  'gu',
);

export function folded(text: string): string {
  if (/^[ -~]*$/.test(text)) return text.toLowerCase();
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(UNSEEN, '')
    .replace(ODD_LETTER, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

/** "Gran's_Łódź2019" gives "grans lodz 2019". */
export const phraseOf = (text: string): string =>
  folded(text).replaceAll("'", '').match(WORD)?.join(' ') ?? '';

/** Whether the words of one phrase stand together in another. */
export const holdsPhrase = (whole: string, part: string): boolean => ` ${whole} `.includes(` ${part} `);
