// The page's two languages. Its words come from sim/view/page.*.txt.

/** @typedef {string[]} Text English, and then Chinese where that differs. */

/** @type {Record<string, Text>} */
let words = {};
let isChinese = false;

/**
 * @param {Record<string, Text>} catalogue
 * @param {string} language
 */
export function learnWords(catalogue, language) {
  words = catalogue;
  setChinese(language === 'zh');
}

/** @param {boolean} chosen */
export function setChinese(chosen = !isChinese) {
  isChinese = chosen;
  document.documentElement.lang = chosen ? 'zh-Hans' : 'en';
}

export const language = () => (isChinese ? 'zh' : 'en');

/** @param {Text} text */
export const read = (text) => (isChinese && text[1]) || text[0];

/**
 * @param {string} key
 * @param {Record<string, string | number>} values for its `{names}`
 */
export const word = (key, values = {}) => read(words[key]).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/** @param {number} value */
const threeDigits = (value) => String(value >= 100 ? Math.round(value) : Number(value.toFixed(value >= 10 ? 1 : 2)));

/**
 * As the logs write it.
 * @param {number} bytes
 */
export const kilobytes = (bytes) => `${Math.floor(bytes / 1024)}K`;

/**
 * Short, for a label.
 * @param {number} bytes
 */
export function size(bytes) {
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), 4);
  const value = bytes / 1024 ** power;
  return `${value >= 10 ? Math.round(value) : Number(value.toFixed(1))}${'BKMGT'[power]}`;
}

/** @param {number} nanos */
export const duration = (nanos) => (nanos < 1e9 ? `${threeDigits(nanos / 1e6)} ms` : `${threeDigits(nanos / 1e9)} s`);

/**
 * As the logs stamp it.
 * @param {number} nanos
 */
export const uptime = (nanos) => `${(nanos / 1e9).toFixed(3)} s`;
