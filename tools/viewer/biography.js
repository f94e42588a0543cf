import { classes, fill, h, prose } from './dom.js';
import { read, size, uptime, word } from './words.js';

/**
 * The chosen object: its path from a root, and its life, in which each event leads to its step.
 * @param {import('./lesson.js').Lesson} lesson
 * @returns {import('./lesson.js').Pane}
 */
export function biographyPane(lesson) {
  const element = h('div.biography.scroller');
  const { film, player, quiz } = lesson;
  return {
    element,
    show({ scene, at }) {
      if (!lesson.chosen) return void fill(element, h('p.faint', {}, word('object.none')));
      const object = scene.objects.find((each) => each.serial === lesson.chosen);
      const life = film.lifeOf(lesson.chosen).filter(({ step }) => !quiz.isOn || step <= at);
      const events = life.map(({ step, event, role, place, age }) => h('li', {},
        h('button', { class: classes({ future: step > at }), onclick: () => player.go(step) },
          h('time', {}, uptime(film.index.times[step])),
          word(event === 'moved' && age > 0 && role !== 'old' ? 'life.aged' : `life.${event}`, { place: read(place), age }))));
      const state = object && (object.life === 'alive' && !object.path ? 'newborn' : object.life);
      fill(element,
        object && h('h3', {}, ...prose(word('object.heading', { type: object.type, size: size(object.size), age: object.age }))),
        h('p', {}, ...prose(word(`object.${state ?? 'absent'}`, { path: object?.path ?? '' }))),
        h('ol', {}, ...events));
    },
  };
}
