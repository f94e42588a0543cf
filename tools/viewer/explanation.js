import { fill, h, prose } from './dom.js';
import { quizForm } from './quiz_form.js';
import { read, word } from './words.js';

const styles = ['plain', 'reason', 'faint', 'warning', 'narration'];

/**
 * What is happening, and why. When the reader predicts, the questions take its place.
 * @param {import('./lesson.js').Lesson} lesson
 * @returns {import('./lesson.js').Pane}
 */
export function explanationPane(lesson) {
  const text = h('div.scroller', { tabindex: 0, 'aria-live': 'polite' });
  let shown = -1;
  return {
    element: h('section.card.explanation', {}, text),
    show(frame) {
      const { step, at } = frame;
      if (at !== shown) text.scrollTop = 0;
      shown = at;
      const notes = step.notes.map(([style, note]) => h(`p.${styles[style]}`, {}, ...prose(read(note))));
      const story = [
        h('h2', {}, read(step.context) && h('span.context', {}, read(step.context)), h('span', {}, ...prose(read(step.title)))),
        at === 0 && h('p.hint', {}, word('press_space')), ...notes];
      fill(text, ...(lesson.quiz.isShown(at) ? [quizForm(lesson, frame)] : story));
    },
  };
}
