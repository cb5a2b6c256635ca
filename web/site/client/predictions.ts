// The form of each prediction.

export function setUpPredictions(): void {}
