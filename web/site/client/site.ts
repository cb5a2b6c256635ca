// The script of an essay's page. The page reads without it. It runs before the element is
// defined, and so hears every figure's first load.

import { setUpExercises } from './exercises.ts';
import { followLanguage } from './language.ts';
import { setUpPredictions } from './predictions.ts';
import { showProgress } from './progress.ts';
import { followFigures } from './prose.ts';
import { placePopUps } from './terms.ts';
import { lightVariables } from './variables.ts';

followLanguage();
placePopUps();
showProgress();
void customElements.whenDefined('frag-scope').then(() => {
  followFigures();
  lightVariables();
  setUpExercises();
  setUpPredictions();
});
