import { classes, h, prose } from './dom.js';
import { word } from './words.js';

/**
 * The questions at a step, or their answers once they are revealed.
 * @param {import('./lesson.js').Lesson} lesson
 * @param {import('./film.js').Frame} frame
 */
export function quizForm(lesson, { at, scene }) {
  const { quiz } = lesson;
  const questions = quiz.questionsAt(at, scene);
  const guesses = quiz.guessesAt(at);
  const isAsking = quiz.isAsking(at);

  const option = (/** @type {import('./quiz.js').Question} */ question, /** @type {string} */ name) => {
    const isGuess = guesses[question.key] === name;
    const isAnswer = !isAsking && name === question.answer;
    const isMistake = !isAsking && isGuess && !isAnswer;
    const onclick = async () => {
      if (!isAsking) return;
      guesses[question.key] = name;
      await lesson.show();
      document.getElementById(`${question.key} ${name}`)?.focus();
    };
    const attributes = { id: `${question.key} ${name}`, class: classes({ right: isAnswer, wrong: isMistake }), 'aria-pressed': isGuess, onclick };
    return h('button', attributes, isAnswer && '✓ ', isMistake && '✗ ', word(`quiz.${name}`));
  };
  const right = questions.filter((question) => guesses[question.key] === question.answer).length;
  return h('div.quiz', {},
    h('div.head', {},
      h('h2', {}, isAsking ? word('quiz.title') : word('quiz.score', { right, count: questions.length })),
      h('button.primary', { onclick: () => lesson.forward() }, word(isAsking ? 'quiz.reveal' : 'quiz.watch'))),
    ...questions.map((question) => h('div.question', { role: 'group', 'aria-label': question.text },
      h('span', {}, ...prose(question.text), !isAsking && question.detail && h('small', {}, question.detail)),
      h('div.segments', {}, ...question.options.map((name) => option(question, name))))));
}
