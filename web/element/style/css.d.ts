// web/build.ts turns each of the element's style sheets into its minified text.
declare module '*.css' {
  const text: string;
  export default text;
}
