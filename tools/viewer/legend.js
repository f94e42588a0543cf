import { h } from './dom.js';
import { word } from './words.js';

/**
 * The keys to what the picture shows now, and no others.
 * @param {import('./scene.js').Scene} scene
 */
export function legendOf({ areas, objects, blocks, cards, forwards, isGrid, level }) {
  const things = [...objects, ...blocks];
  const isMarking = things.some((thing) => thing.mark);
  const keys = {
    white: isMarking,
    grey: isMarking,
    black: isMarking,
    jvm: blocks.some((block) => block.isJvms),
    unrecorded: level === 'objects' && !isMarking && areas.some((area) => area.used > 0 && !area.hasHoles),
    garbage: objects.some((object) => object.life === 'garbage') || blocks.some((block) => block.isGarbage),
    weak: objects.some((object) => object.life === 'weak'),
    lost: objects.some((object) => object.life === 'lost'),
    ghost: forwards.length > 0,
    dirty: cards.some((card) => !card.isRemembered),
    remembered: cards.some((card) => card.isRemembered),
    chosen: areas.some((area) => area.isChosen),
    live: isGrid && areas.some((area) => area.live > 0),
    tams: areas.some((area) => area.markTop >= 0),
  };
  const kinds = new Map(areas.filter((area) => isGrid && area.role !== 'free').map((area) => [area.name, area.role]));
  const key = (/** @type {string} */ look, /** @type {string} */ text) => h('span', {}, h(`i.swatch.${look}`), text);
  return [
    ...[...kinds].sort().map(([name, role]) => key(`space.${role}`, name)),
    ...Object.entries(keys).filter(([, isShown]) => isShown).map(([name]) => key(name, word(`legend.${name}`))),
  ];
}
