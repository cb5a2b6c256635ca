// Emscripten gives a program none of Node's environment variables unless it is told to.
/* global Module, ENV, process */
Module.preRun = () => Object.assign(ENV, process.env);
