// The element's own script, which lies beside the inspector's.

export {};
