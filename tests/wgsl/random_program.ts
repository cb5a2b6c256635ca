// Seeded WGSL programs on integers, whose every bit the specification fixes. Pixels take different
// ways through them, and most expressions can change a variable that another part of them reads.

import { Seeded } from './seeded.ts';

const SHARED = `
struct Part { id: u32, pair: vec2u }
struct Whole { count: u32, parts: array<Part, 2>, grid: array<array<u32, 2>, 3> }

var<private> ticks: u32;
var<private> kept: Whole;
var<private> spare = vec3u(1, 2, 3);
const TABLE = array(array(2, 3), array(5, 7), array(11, 13));

fn tick() -> u32 { ticks = ticks * 3 + 1; kept.count ^= ticks; return ticks; }
fn bump(p: ptr<function, u32>, by: u32) -> u32 { *p += by + 1; return *p; }
fn turn(p: ptr<function, vec3u>) -> u32 { *p = p.yzx; return p.x; }
fn stir(p: ptr<private, vec3u>, by: u32) -> u32 { p[by % 3] += by; return (*p).y; }
fn peek(p: ptr<function, u32>, other: u32) -> u32 { return *p * 5 + other; }
fn row(x: u32, y: u32) -> array<u32, 2> { return array(x, y); }
fn digest(w: Whole) -> u32 {
  var sum = w.count;
  for (var i = 0; i < 6; i++) {
    sum = sum * 31 + w.grid[i / 2][i % 2] + w.parts[i % 2].id * 7 + w.parts[i % 2].pair[i / 3];
  }
  return sum;
}`;

const LOCALS = 'var a = x; var b = y ^ 9; var v = vec3(x, y, 4); var w: Whole; var m: mat2x2f;';
const DIGEST = 'a * 3 + b * 5 + dot(v, vec3(7, 11, 13)) + digest(w) + u32(m[0].y + 2 * m[1].x)';

/** What a statement may do where it stands. */
interface Surroundings {
  depth: number;
  jumps: string[];
  /** The `let`s that it can read, and those that are pointers. */
  values: string[];
  pointers: string[];
}

class ProgramWriter {
  readonly #random: Seeded;
  #functions = 0;
  #names = 0;

  constructor(seed: number) {
    this.#random = new Seeded(seed);
  }

  program(): string {
    const functions = [this.#function(), this.#function(), this.#function()];
    return `${SHARED}
${functions.join('\n')}
@fragment fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
  var given = u32(position.x) * 7;
  let result = f2(u32(position.x), u32(position.y), &given);
  if result % 16 == 0 { discard; }
  let all = vec4(result, given + ticks, digest(kept), dot(spare, vec3(3, 5, 7)));
  return vec4f((all ^ (all >> vec4(16))) & vec4(0xffffff));
}
`;
  }

  #oneOf(...ways: (() => string)[]): string {
    return this.#random.pick(ways)();
  }

  #function(): string {
    const around = { depth: 0, jumps: ['return a;'], values: ['x', 'y'], pointers: ['out'] };
    const call = () =>
      `a += f${this.#functions - 1}(${this.#value(around, 1)}, b, &${this.#local(around, 1)});`;
    const body = [
      this.#statements(around, 2),
      this.#functions > 0 ? call() : '',
      this.#statements(around, 2),
    ].join('\n');
    return `fn f${this.#functions++}(x: u32, y: u32, out: ptr<function, u32>) -> u32 {
${LOCALS}\n${body}\nreturn ${DIGEST};\n}`;
  }

  /** Any u32 of the function's own that has an address. */
  #local(around: Surroundings, depth: number): string {
    const index = (count: number) => `${this.#value(around, depth + 1)} % ${count}`;
    return this.#oneOf(
      () => this.#random.pick(['a', 'b', 'w.count']),
      () => `(*${this.#random.pick(around.pointers)})`,
      () => `w.grid[${index(3)}][${index(2)}]`,
      () => `w.parts[${index(2)}].id`,
    );
  }

  #place(around: Surroundings, depth: number): string {
    const index = (count: number) => `${this.#value(around, depth + 1)} % ${count}`;
    return this.#oneOf(
      () => this.#local(around, depth),
      () => this.#local(around, depth),
      () => this.#random.pick(['ticks', 'kept.count', 'v.z', 'spare.x', 'w.parts[1].pair.y']),
      () => `${this.#random.pick(['v', 'spare'])}[${index(3)}]`,
      () => `kept.grid[${index(3)}][1]`,
    );
  }

  /** Never a constant, so that no division by zero or long shift is an error. */
  #value(around: Surroundings, depth: number): string {
    if (depth >= 3) return this.#random.pick([...around.values, 'a', 'b', 'ticks', 'tick()']);
    const value = () => this.#value(around, depth + 1);
    const operator = () => this.#random.pick(['+', '-', '*', '/', '%', '^', '&', '|']);
    const place = () => this.#place(around, depth);
    return this.#oneOf(
      place,
      place,
      () => `(${value()} ${operator()} ${value()})`,
      () => `(${value()} ${operator()} ${1 + this.#random.below(9)})`,
      () => `u32(i32(${value()} - 9) ${this.#random.pick(['/', '%'])} i32(${value()} - 2))`,
      () => `(${value()} ${this.#random.pick(['<<', '>>'])} ${value()})`,
      () => `${this.#random.pick(['bump', 'peek'])}(&${this.#local(around, depth)}, ${value()})`,
      () =>
        this.#oneOf(
          () => 'turn(&v)',
          () => `stir(&spare, ${value()})`,
        ),
      () => `select(${value()}, ${value()}, ${this.#condition(around, depth + 1)})`,
      () => `${this.#vector(around, depth + 1)}[${value()} % 3]`,
      () =>
        `${this.#random.pick(['row', 'array', 'vec2'])}(${value()}, ${value()})[${value()} % 2]`,
      () => `u32(TABLE[${value()} % 3][${value()} % 2])`,
      () => `${this.#random.pick(['min', 'max'])}(${value()}, ${value()})`,
    );
  }

  /** There is no `%` of vectors, which Chromium gets wrong when it can foresee a divisor of 0. */
  #vector(around: Surroundings, depth: number): string {
    const value = () => this.#value(around, depth + 1);
    return this.#oneOf(
      () => this.#random.pick(['v', 'spare.zxy']),
      () => `vec3(${value()}, ${value()}, ${value()})`,
      () => `(v ${this.#random.pick(['+', '*', '/'])} ${value()})`,
    );
  }

  #condition(around: Surroundings, depth: number): string {
    const value = () => this.#value(around, depth + 1);
    const test = () =>
      this.#oneOf(
        () => `(${value()} % 3 == 1)`,
        () => `(${value()} > ${value()})`,
      );
    return this.#oneOf(
      test,
      () => `(${test()} ${this.#random.pick(['&&', '||', '&', '|', '!='])} ${test()})`,
    );
  }

  #assignment(around: Surroundings): string {
    const value = () => this.#value(around, 1);
    const store = () => this.#random.pick(['=', '=', '+=', '-=', '*=', '/=', '%=', '^=', '|=']);
    const simple = () => `${this.#place(around, 1)} ${store()} ${value()}`;
    return this.#oneOf(
      simple,
      simple,
      simple,
      () => `${this.#place(around, 1)}${this.#random.pick(['++', '--', ` <<= ${value()}`])}`,
      () => `v ${store().replace('%', '/')} ${this.#vector(around, 1)}`,
      () =>
        `w.grid[${value()} % 3] = ${this.#oneOf(
          () => `kept.grid[${value()} % 3]`,
          () => `row(${value()}, ${value()})`,
        )}`,
      () => `kept.parts[${value()} % 2] = Part(${value()}, vec2(${value()}, ${value()}))`,
      () => `m[${value()} % 2][${value()} % 2] += f32(${value()} % 4)`,
      () => this.#random.pick(['kept = w', 'w.grid = kept.grid', 'w.parts = kept.parts']),
      () => `_ = ${value()}`,
    );
  }

  /** Each `let` is added to `around`. */
  #statements(around: Surroundings, count: number): string {
    return Array.from({ length: count }, () => this.#statement(around)).join('\n');
  }

  #inside(around: Surroundings, jumps = around.jumps): Surroundings {
    const { depth, values, pointers } = around;
    return { depth: depth + 1, jumps, values: [...values], pointers: [...pointers] };
  }

  #block(around: Surroundings, jumps?: string[]): string {
    return `{\n${this.#statements(this.#inside(around, jumps), 1 + this.#random.below(3))}\n}`;
  }

  #statement(around: Surroundings): string {
    const name = `n${this.#names++}`;
    const declare = (value: string, list: string[]) => {
      list.push(name);
      return `let ${name} = ${value};`;
    };
    const plain = [
      () => `${this.#assignment(around)};`,
      () => `${this.#assignment(around)};`,
      () => `${this.#assignment(around)};`,
      () => declare(this.#value(around, 1), around.values),
      () => declare(`&${this.#local(around, 1)}`, around.pointers),
      () => `if ${this.#condition(around, 2)} { ${this.#random.pick(around.jumps) ?? 'a++;'} }`,
    ];
    if (around.depth >= 3) return this.#oneOf(...plain);
    return this.#oneOf(
      ...plain,
      () => this.#branch(around),
      () => this.#loop(around, name),
      () => this.#loop(around, name),
      () => '{ var a = a + 1; b += bump(&a, b); }',
    );
  }

  #branch(around: Surroundings): string {
    const test = () => `if ${this.#condition(around, 1)} ${this.#block(around)}`;
    const clause = () => this.#block(around, [...around.jumps, 'break;']);
    return this.#oneOf(
      () => `${test()} else ${this.#oneOf(test, () => this.#block(around))}`,
      () =>
        `switch ${this.#value(around, 1)} % 5 {\ncase 0, 3: ${clause()}\n` +
        `${this.#random.pick(['default', 'case 1, default'])} ${clause()}\ncase 2 ${clause()}\n}`,
    );
  }

  #loop(around: Surroundings, counter: string): string {
    const returns = around.jumps.filter((jump) => jump.startsWith('return'));
    const inner = this.#inside(around, [...returns, 'break;', 'continue;', 'continue;']);
    inner.values.push(counter);
    const limit = `${this.#value(inner, 2)} % 4`;
    const step = this.#assignment(inner);
    const body = () => this.#statements(inner, 1 + this.#random.below(3));
    return this.#oneOf(
      () => `for (var ${counter} = 0u; ${counter} <= ${limit}; ${counter}++) {\n${body()}\n}`,
      () => `for (var ${counter} = 0u; ${counter} < 3; ${step}) {\n${counter}++;\n${body()}\n}`,
      () => `var ${counter} = 0u;\nwhile ${counter} <= ${limit} {\n${counter}++;\n${body()}\n}`,
      () => {
        // `continuing` sees what the body declares before its first `continue`. Without a value,
        // Chromium would not start that at zero again in each round.
        const first = `var ${counter}_seen = ${this.#value(inner, 1)};`;
        inner.values.push(`${counter}_seen`);
        const last = this.#statements(this.#inside(inner, []), 2);
        return (
          `var ${counter} = 0u;\nloop {\n${first}\n${body()}\n` +
          `continuing {\n${last}\n${counter}++;\nbreak if ${counter} > ${limit};\n}\n}`
        );
      },
    );
  }
}

export const randomProgram = (seed: number) => new ProgramWriter(seed).program();
