precision highp float;  // error: the shader has no 'void main()'
void Main() {}
