// What the sentences around the essays' links claim of the probed pixel, by the link's text.

/** `read` gives the last value that the pixel's run wrote to a variable. */
type Claim = (read: (name: string, component?: number) => number) => boolean;

const near = (actual: number, expected: number, tolerance = 0.03) =>
  Math.abs(actual - expected) <= tolerance;

export const CLAIMS: Record<string, Record<string, Claim>> = {
  'anatomy-of-a-line.md': {
    'Past a corner': (read) => read('nearest', 0) === 0.5 && read('nearest', 1) === 0.5,
    Inside: (read) => read('dist') < 0,
    'Near the red corner': (read) => read('fragColor', 0) > 0.9 && read('fragColor', 1) < 0.1,
    'Halfway along the seam': (read) =>
      near(read('fragColor', 0), 0) && near(read('fragColor', 1), read('fragColor', 2)),
    'zoom in on it': (read) => near(read('sigDist'), 1),
    'Go past B': (read) => read('share') > 1 && read('t') === 1 && read('opacity') > 0,
    fatter: (read) => read('t') < 0.01 && read('linearGradientColor', 1) > 0.15,
    // A dash runs from 0 to 1, and each cap's centre is 0.294 in from its end.
    "Between the right centre and the dash's end": (read) =>
      near(read('dashBucket') % 2, 0.85, 0.14),
    'At the other end': (read) => near(read('dashBucket') % 2, 0.15, 0.14),
    'In the body': (read) => near(read('dashBucket') % 2, 0.5, 0.2),
  },
  'distance-fields.md': {
    'Past a corner': (read) => read('beyond', 0) > 0 && read('beyond', 1) > 0,
    'Beside a side': (read) => read('beyond', 0) * read('beyond', 1) < 0,
    Inside: (read) => read('beyond', 0) < 0 && read('beyond', 1) < 0,
    'the hub': (read) => read('onSide', 0) === 0.25 && read('onSide', 1) === 0.25,
  },
  'crisp-edges.md': {
    'find a quad that the ring runs through': (read) =>
      near(read('topLeft'), read('bottomLeft'), 0.1),
    'a level edge': (read) => ['sum', 'largest', 'vectors'].every((name) => near(read(name), 1)),
  },
  'paths-and-letters.md': {
    'At 30°': (read) => read('ratio') < 4 && read('pointed') === 1,
    'At 28°': (read) => read('ratio') > 4 && read('pointed') === 0,
    'Too early': (read) => read('slant') < -0.1,
    'Too late': (read) => read('slant') > 0.1,
    'At the best guess': (read) => near(read('slant'), 0, 0.001),
    'Put B halfway between A and C': (read) => Number.isNaN(read('terms')),
  },
  'ray-marching.md': {
    'keep going': (read) => read('dist') < 0.001,
    'skim the top of the box': (read) => read('taken') === 30 && read('dist') > 0.001,
    // The loop's counter starts at 0, so this is its third step.
    'the middle of the ball': (read) => read('hit') === 1 && read('i') === 2,
    "just past the ball's edge": (read) => read('travelled') > 100 && read('i') > 20,
  },
  'shaders-that-remember.md': {
    'At frame 0': (read) => read('before') === 0,
    'Read at the centre': (read) => read('alive') === 1,
    'this cell': (read) => read('was') === 1,
    // Its news is of the seed at 11, 11, and not of the one at 15, 3.
    'a pixel higher up': (read) => read('news', 0) === 11.5 / 32 && read('wrong') === 0,
    'the seed itself': (read) => read('nearest') === 0,
    grows: (read) => Number.isNaN(read('smoke', 0)),
  },
  'shaders-on-shapes.md': {
    'close to a corner': (read) => read('fragColor', 0) > 0.9,
    'the far side': (read) => read('tenths') < 0.2,
    'call `normalize`': (read) => near(read('size'), 1, 0.001),
    'somebody walks round the ball': (read) => near(read('facing'), Math.cos(1.2)),
  },
  'why-is-it-black.md': {
    'Outside the ball': (read) => read('cover') === 0 && Number.isNaN(read('height')),
  },
};
