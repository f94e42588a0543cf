import { showComparison } from './comparison.js';
import { showCourse } from './course.js';
import { showLesson } from './lesson.js';
import { unpack } from './packing.js';
import { learnWords } from './words.js';

const index = JSON.parse(await unpack(document.getElementById('index')));
learnWords(index.words, index.language);
document.querySelector('.unopened')?.remove();
document.body.className = index.type;

if (index.type === 'lesson') await showLesson(index);
if (index.type === 'comparison') showComparison(index);
if (index.type === 'course') showCourse(index);
document.body.dataset.ready = '';
