// The form of each prediction. Once the reader has guessed, the figure shows the answer.

import { make } from '../../element/dom.ts';
import type { FragScope } from '../../element/element.ts';
import { answerTo } from '../marking/course.ts';
import { guessText, isRight, parseGuess, type Question } from '../marking/guess.ts';
import { liveText } from '../reference.ts';
import { followAnswers, record } from './answer_store.ts';
import { find } from './find.ts';
import { hold, releaseOnUnpin, shownValue } from './held_frame.ts';

const PATIENCE_MS = 5000;

/**
 * The answer as the figure shows it, now that it is in the question's state. On this screen the
 * value may be another than the one that guesses are judged by. If the reader could tell, the
 * figure takes the frame in which the question was answered.
 */
async function textInFigure(figure: FragScope, question: Question, guess: number[]) {
  const { subject, within, frame } = question;
  const read = async () => {
    await figure.ready;
    const run = figure.probe(figure.pixel.x, figure.pixel.y);
    return shownValue(figure, run, subject, performance.now() + PATIENCE_MS);
  };
  let reading = await read();
  const value = reading?.value.filter((_, at) => at === (subject.component ?? at)) ?? [];
  const isSame =
    isRight(value, { value: question.value, within: within / 2 }) &&
    isRight(guess, { value, within }) === isRight(guess, question);
  if (!isSame) {
    hold(figure, figure.state, frame);
    reading = await read();
  }
  return reading ? liveText(reading, subject) : question.text;
}

function setUp(box: HTMLElement): void {
  const id = box.dataset.task ?? '';
  const question = JSON.parse(box.dataset.question ?? '') as Question;
  const form = find<HTMLFormElement>(box, 'form');
  const input = find<HTMLInputElement>(form, 'input');
  const reply = find(box, '.reply > [role=status]');
  const link = find(box, '.reply > a');
  const figure = find<FragScope>(document.body, `frag-scope[data-figure="${link.dataset.figure}"]`);
  let guess: number[] | undefined;
  let text = question.text;

  const show = () => {
    form.hidden = !!guess;
    link.hidden = !guess;
    if (!guess) {
      if (box.dataset.outcome) reply.replaceChildren();
      return box.removeAttribute('data-outcome');
    }
    const right = isRight(guess, question);
    box.dataset.outcome = right ? 'passed' : 'failed';
    reply.replaceChildren(
      make('strong', {}, right ? 'Right.' : 'Not quite.'),
      ` You said ${guessText(guess)}, and `,
      find(form, 'code').cloneNode(true),
      ' is ',
      make('span', { class: 'value' }, text),
      '.',
    );
  };
  followAnswers((answers) => {
    const answer = answerTo({ id, kind: 'prediction' }, answers);
    const kept = answer?.kind === 'prediction' ? answer.guess : undefined;
    // Writing the same words again would have a screen reader say them again.
    if (`${kept}` === `${guess}`) return;
    guess = kept;
    show();
  });

  if (!question.isFixed) releaseOnUnpin(figure, question.frame);
  link.addEventListener('followed', async () => {
    text = await textInFigure(figure, question, guess ?? []);
    show();
  });
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    const count = question.value.length;
    const typed = parseGuess(input.value, count);
    input.ariaInvalid = String(!typed);
    if (!typed) {
      const example = count > 1 ? ', with spaces between' : '';
      reply.textContent = `Type ${input.placeholder}${example}.`;
      return input.focus();
    }
    const passed = isRight(typed, question);
    record(id, { kind: 'prediction', passed, savedAt: Date.now(), guess: typed });
    // The form has gone, and the focus must not go with it.
    link.focus({ preventScroll: true });
    link.click();
  });
}

export function setUpPredictions(): void {
  document.querySelectorAll<HTMLElement>('.predict[data-question]').forEach(setUp);
}
