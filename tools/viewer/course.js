// The index of a folder of lessons.
import { h, prose } from './dom.js';
import { header, keepBuilt, setBody } from './shell.js';
import { read, word } from './words.js';

/** @typedef {import('./words.js').Text} Text */

/** @param {{title: Text, lessons: {file: string, title: Text, about: Text, collector: Text}[]}} index */
export function showCourse({ title, lessons }) {
  keepBuilt((rebuild) => setBody(
    header({ title, rebuild, subtitle: h('p', {}, word('course.about', { count: lessons.length })) }),
    h('main', {}, ...lessons.map((lesson, i) => h('a.card', { href: lesson.file },
      h('span.number', {}, String(i + 1)),
      h('div', {}, h('h2', {}, read(lesson.title)), h('p', {}, ...prose(read(lesson.about))), h('small', {}, read(lesson.collector))))))));
}
