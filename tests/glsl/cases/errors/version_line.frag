#version 300 es precision highp float;  // error: #version needs a line to itself
void main() {}
