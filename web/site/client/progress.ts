// Shows how far the reader has come.

export function showProgress(): void {}
