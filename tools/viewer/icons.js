import { svg } from './dom.js';

/** @type {Record<string, string>} */
const paths = {
  back: 'M15 5l-7 7 7 7',
  forward: 'M9 5l7 7-7 7',
  earlier: 'M18 6l-6 6 6 6M7 6v12',
  later: 'M6 6l6 6-6 6M17 6v12',
  play: 'M8 5l11 7-11 7z',
  pause: 'M9 6v12M15 6v12',
  theme: 'M19 14.5A8 8 0 0 1 9.5 5a7.5 7.5 0 1 0 9.5 9.5z',
  help: 'M8.5 9a3.5 3.5 0 1 1 5.2 3c-1.1.7-1.7 1.3-1.7 2.5M12 18.5v.1',
  home: 'M5 7h14M5 12h14M5 17h14',
  close: 'M6 6l12 12M18 6L6 18',
};

/** @param {string} name */
export const icon = (name) => svg('svg', { viewBox: '0 0 24 24', 'aria-hidden': 'true' }, svg('path', { d: paths[name] }));
