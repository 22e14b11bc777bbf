// An alphabet, from the tables that the server wrote on an element. It folds and shows text by the
// same steps as the server's Alphabet, and a test holds the two equal.

const PUNCTUATION = { BracketLeft: "[", BracketRight: "]", Semicolon: ";", Quote: "'", Comma: ",", Period: "." };
const isLatin = (char) => /\p{sc=Latin}/u.test(char);

export function alphabetOf(element) {
  const { letters, folds, capitals, finals, places, direction } = JSON.parse(element.dataset.alphabet);
  const has = (char) => letters.includes(char);

  function foldOne(char) {
    const small = Object.keys(capitals).find((letter) => capitals[letter] === char) ?? char.toLowerCase();
    if (has(small)) return small;
    return folds[small] ?? small.normalize("NFD").replace(/\p{M}/gu, "").replace(/./gu, (part) => folds[part] ?? part);
  }

  /** Whether the computer must be set to another layout, to have typed this. The apostrophe ʼ is a letter of no script. */
  const isForeign = (char) => !/\p{Lm}/u.test(char) && (!isLatin(letters[0]) || (/\p{L}/u.test(char) && !isLatin(char)));

  return {
    direction,
    has,
    isForeign,
    /** The letters that text stands for. Whatever stands for none stays. */
    fold: (text) => [...text.normalize("NFKC")].map(foldOne).join(""),
    /** A letter as a tile shows it. */
    show: (letter, isLast) => (isLast && finals[letter]?.toUpperCase()) || (capitals[letter] ?? letter.toUpperCase()),
    /** The letter in the place of another layout's key, if that is certain. */
    atKey: (char, code = "") => isForeign(char) && places[code.match(/^Key(.)/)?.[1].toLowerCase() ?? PUNCTUATION[code]],
  };
}
